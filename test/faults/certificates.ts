import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a key and a certificate into `folder`. With no issuer, it is an authority. */
export function certificate(
  folder: string,
  name: string,
  issuer?: { keyFile: string; certFile: string },
  names?: string,
) {
  const [keyFile, certFile] = [join(folder, `${name}.key`), join(folder, `${name}.pem`)];
  const openssl = (args: string[], input?: Buffer) => execFileSync('openssl', args, { input, stdio: 'pipe' });
  const request = ['req', '-newkey', 'rsa:2048', '-nodes', '-keyout', keyFile, '-subj', `/CN=${name}`];
  const output = ['-days', '2', '-out', certFile];
  if (issuer) {
    const extensions = join(folder, `${name}.cnf`);
    writeFileSync(extensions, `subjectAltName = ${names ?? `DNS:${name}.invalid`}`);
    const signed = ['-CA', issuer.certFile, '-CAkey', issuer.keyFile, '-CAcreateserial', '-extfile', extensions];
    openssl(['x509', '-req', ...signed, ...output], openssl(request));
  } else openssl([...request, '-x509', ...output]);
  return { keyFile, certFile, pem: { key: readFileSync(keyFile), cert: readFileSync(certFile) } };
}
