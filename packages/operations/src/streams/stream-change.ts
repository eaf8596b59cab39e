import { quote } from '#internal';
import type { Change } from '../deploy/steps.js';

/** By argument: the key of the policy that overrides it on a stream that exists. */
const POLICY_KEYS = new Map([
  ['x-max-age', 'max-age'],
  ['x-max-length-bytes', 'max-length-bytes'],
]);

/** What to do about a stream whose declaration differs from what is on the broker. */
export function streamChange({ name, owner }: { name: string; owner: string }, changes: readonly Change[]): string[] {
  const type = changes.find(({ key }) => key === 'x-queue-type');
  if (type)
    return [
      `${quote(name)} is a ${String(type.from)} queue, but ${owner} declares a stream. A queue cannot be rebuilt to or ` +
        'from a stream. Declare the new one under another name.',
    ];
  return changes.map(({ key, from, to }) => {
    const setting = (value: unknown) => (value === null ? `no ${key}` : `${key} ${JSON.stringify(value)}`);
    const policyKey = POLICY_KEYS.get(key);
    const wanted = to === null ? `a very high ${policyKey}` : JSON.stringify({ [policyKey ?? '']: to });
    const advice = policyKey
      ? `Put the declaration back as it was, and give the stream a policy with ${wanted}, which overrides it.`
      : 'Put the declaration back as it was, or declare a new stream under another name.';
    return (
      `Stream ${quote(name)} exists with ${setting(from)}, but ${owner} declares ${setting(to)}. A stream cannot be ` +
      `rebuilt. ${advice}`
    );
  });
}
