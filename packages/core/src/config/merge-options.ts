import { connectionFields } from '../connection/connection-options';
import { isValid } from '../support/check';
import { isRecord, toList } from '../support/schema';
import { assign, originOf } from './origins';

type Options = Record<string, unknown>;

const URL_PARTS = {
  host: 'hostname',
  port: 'port',
  username: 'username',
  password: 'password',
  virtualHost: 'pathname',
};

/** A retry schedule given in one way displaces one given in the other. */
const RIVALS = new Map([
  ['delays', ['delay', 'multiplier']],
  ['delay', ['delays']],
  ['multiplier', ['delays']],
]);

/**
 * `higher` wins, key by key. Exchanges and queues add up; for a name that both define, `sameName` says whether the
 * higher replaces the lower, or both are kept to be compared.
 */
export function mergeOptions(lower: object, higher: object, sameName: 'replace' | 'keep-both'): Options {
  const [below, above] = [lower, higher] as [Options, Options];
  const merged = mergeObjects(below, above, '');
  for (const key of ['exchanges', 'queues']) {
    const [first, second] = [below[key], above[key]];
    if (!Array.isArray(first) || !Array.isArray(second)) continue;
    const replaced = new Set(sameName === 'replace' ? second.map(nameOf) : []);
    const all: unknown[] = [];
    for (const list of [first, second]) {
      list.forEach((item: unknown, index) => {
        if (list === second || !replaced.has(nameOf(item))) assign(all, all.length, item, originOf(list, index));
      });
    }
    assign(merged, key, all, undefined);
  }
  mergeAddress(merged, below, above);
  return merged;
}

function mergeObjects(lower: Options, higher: Options, name: string): Options {
  const merged: Options = {};
  for (const [key, value] of Object.entries(lower)) {
    const rivals = (name === 'retry' && RIVALS.get(key)) || [];
    if (rivals.every((rival) => higher[rival] === undefined)) assign(merged, key, value, originOf(lower, key));
  }
  for (const [key, value] of Object.entries(higher)) {
    const old = Object.hasOwn(merged, key) ? merged[key] : undefined;
    const isSection =
      isPlain(old) && isPlain(value) && (name === 'listeners' || !/^(logger|converter|type|queue|store)$/.test(key));
    if (value !== undefined)
      assign(merged, key, isSection ? mergeObjects(old, value, key) : value, originOf(higher, key));
  }
  return merged;
}

/** Within one layer a URL's own parts come first, so a higher layer has to write its parts into a lower URL. */
function mergeAddress(merged: Options, lower: Options, higher: Options): void {
  if (higher.url !== undefined) {
    for (const key of ['host', 'port']) if (higher[key] === undefined) delete merged[key];
    return;
  }
  const urls = toList(lower.url);
  const parts = Object.entries(URL_PARTS).filter(([option]) => fitsUrl(option, higher[option]));
  if (urls.length === 0 || parts.length === 0 || !urls.every((url) => URL.canParse(url as string))) return;
  const rewritten = urls.map((text) => {
    const url = new URL(text as string);
    for (const [option, part] of parts) {
      const value = String(higher[option]);
      Reflect.set(url, part, option === 'host' ? hostInUrl(value) : encodeURIComponent(value));
    }
    return url.href;
  });
  assign(merged, 'url', rewritten.length === 1 ? rewritten[0] : rewritten, originOf(lower, 'url'));
  for (const [option] of parts) delete merged[option];
}

/** A URL would ignore a wrong part without a word, so that one is left for the check. */
function fitsUrl(option: string, value: unknown): boolean {
  if (!isValid(connectionFields[option as keyof typeof URL_PARTS], value)) return false;
  return (
    option !== 'host' || (!/[/@?#,\s"']/.test(value as string) && URL.canParse(`amqp://${hostInUrl(value as string)}`))
  );
}

function hostInUrl(host: string): string {
  return host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
}

function nameOf(definition: unknown): unknown {
  return isRecord(definition) ? definition.name : definition;
}

function isPlain(value: unknown): value is Options {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}
