import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** The processes that work in `folder` or below it, with their open files. Read from Linux's /proc. */
export function processesIn(folder: string) {
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && unlessGone(() => readlinkSync(`/proc/${pid}/cwd`))?.startsWith(folder))
    .map((pid) => ({
      name: unlessGone(() => readFileSync(`/proc/${pid}/comm`, 'utf8').trim()),
      files: unlessGone(() => readdirSync(`/proc/${pid}/fd`))?.map((fd) =>
        unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)),
      ),
    }));
}

const LOOPBACK = new Set(['0100007F', '00000000000000000000000001000000']);
const LISTEN = '0A';

/** The TCP ports that those processes listen on. */
export function listenersIn(folder: string) {
  const files = new Set(processesIn(folder).flatMap(({ files }) => files ?? []));
  return ['tcp', 'tcp6']
    .flatMap((table) => unlessGone(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [])
    .map((row) => row.trim().split(/\s+/))
    .filter((columns) => columns[3] === LISTEN && files.has(`socket:[${columns[9]}]`))
    .map((columns) => {
      const [address, port] = columns[1]!.split(':');
      return { port: parseInt(port!, 16), loopback: LOOPBACK.has(address!) };
    });
}

function unlessGone<T>(read: () => T) {
  try {
    return read();
  } catch {
    return undefined;
  }
}
