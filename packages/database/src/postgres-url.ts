/* Reads a URL as psql does. pg gives the same words other meanings: plain text by default, and no private authority. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions, SecureVersion } from 'node:tls';
import type { ClientConfig } from 'pg';
import { DatabaseSetupError } from './errors.js';

type Environment = Readonly<Record<string, string | undefined>>;

/** The parameters that are read here instead of by pg, each with the variable that stands in for it. */
const PARAMETERS = {
  ssl: '',
  requiressl: 'PGREQUIRESSL',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: '',
  sslnegotiation: 'PGSSLNEGOTIATION',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  channel_binding: 'PGCHANNELBINDING',
  gssencmode: 'PGGSSENCMODE',
  sslcrldir: 'PGSSLCRLDIR',
  require_auth: 'PGREQUIREAUTH',
  requirepeer: 'PGREQUIREPEER',
  hostaddr: 'PGHOSTADDR',
  service: '',
};
type Given = Partial<Record<keyof typeof PARAMETERS, string>>;

/** To pass over one of these would be to connect with less protection than was asked for, or to another server. */
const UNSUPPORTED = ['sslcrldir', 'require_auth', 'requirepeer', 'hostaddr', 'service'] as const;

/** Whether to use TLS, for each try in turn. */
const TRIES = new Map([
  ['disable', [false]],
  ['allow', [false, true]],
  ['prefer', [true, false]],
  ['require', [true]],
  ['verify-ca', [true]],
  ['verify-full', [true]],
]);

/** Where Debian, Red Hat, and Alpine and macOS keep the authorities that OpenSSL trusts. */
const SYSTEM_ROOTS = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

/** The URL is never repeated, since it may hold a password. */
const invalid = (message: string): DatabaseSetupError => new DatabaseSetupError('invalid_database_url', message);

const contentOf = (path?: string): string | undefined =>
  path && existsSync(path) ? readFileSync(path, 'utf8') : undefined;

function checkShape(url: string): void {
  if (/^\w+:\/\/([^/?#]*@)?[^/?#@]*,[^/?#@]*([/?][^@]*)?$/.test(url))
    throw invalid('The database URL names several hosts. Give one, such as a load balancer.');
  // A socket's URL may have a user and no host. A password with a bare / ? or # would be read as a host or a
  // database, and errors name those.
  if (URL.canParse(url.replace('@/', '@socket/')) && !/^\w+:\/\/[^/?#]*[/?#][^=]*@/.test(url)) return;
  throw invalid(
    'The database URL is malformed. Write postgres://USER:PASSWORD@HOST:PORT/NAME, with any / ? # @ in the password percent-encoded.',
  );
}

/** Takes our parameters out of the URL, and leaves the rest to pg. */
function split(url: string, env: Environment): { connectionString: string; given: Given } {
  const [, base = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const literal = new URLSearchParams(query.replaceAll('+', '%2B'));
  const rest = new URLSearchParams(query);
  const given: Given = {};
  for (const [name, variable] of Object.entries(PARAMETERS)) {
    given[name as keyof Given] = literal.getAll(name).at(-1) || env[variable] || undefined;
    rest.delete(name);
  }
  if (literal.has('ssl') && given.ssl !== 'true') throw invalid('Write sslmode=… in the database URL, not ssl=…');
  if (literal.has('ssl') && !literal.has('sslmode')) given.sslmode = 'require';
  const name = literal.get('dbname');
  const named = name ? base.replace(/^(\w+:\/\/[^/]*).*/, (_, server) => `${server}/${encodeURI(name)}`) : base;
  return { connectionString: rest.size > 0 ? `${named}?${rest}` : named, given };
}

/** Undefined, and so Node's own list, where the system keeps none in a file. */
function systemRoots(env: Environment): string[] | undefined {
  const roots = contentOf(env.SSL_CERT_FILE ?? SYSTEM_ROOTS.find(existsSync));
  return roots === undefined ? undefined : [roots, contentOf(env.NODE_EXTRA_CA_CERTS) ?? ''];
}

function tlsOptions(mode: string, given: Given, env: Environment): ConnectionOptions {
  const folder = env.APPDATA ? join(env.APPDATA, 'postgresql') : join(homedir(), '.postgresql');
  const read = (path: string | undefined, usual: string): string | undefined => contentOf(path ?? join(folder, usual));
  const system = given.sslrootcert === 'system';
  const root = system ? undefined : read(given.sslrootcert, 'root.crt');
  const verifies = mode.startsWith('verify');
  if (verifies && given.sslrootcert && !system && root === undefined)
    throw invalid(`There is no sslrootcert file at ${given.sslrootcert}`);
  const cert = read(given.sslcert, 'postgresql.crt');
  return {
    rejectUnauthorized: verifies || root !== undefined,
    ca: root === undefined ? (verifies ? systemRoots(env) : undefined) : [root],
    crl: root && read(given.sslcrl, 'root.crl'),
    // Anybody can get a certificate from a public authority, so with those the name is always checked.
    ...(root !== undefined && mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
    ...(cert && { cert, key: read(given.sslkey, 'postgresql.key'), passphrase: given.sslpassword }),
    ...(given.ssl_min_protocol_version && { minVersion: given.ssl_min_protocol_version as SecureVersion }),
  };
}

/** The settings to connect with, in the order in which to try them. `hostOf` tells where pg would connect. */
export function waysToConnect(url: string, env: Environment, hostOf: (url: string) => string): ClientConfig[] {
  checkShape(url);
  const { connectionString, given } = split(url, env);
  const unsupported = given.gssencmode === 'require' ? 'gssencmode=require' : UNSUPPORTED.find((name) => given[name]);
  if (unsupported) throw invalid(`The database setting ${unsupported} is not supported`);

  const system = given.sslrootcert === 'system';
  const mode = given.sslmode ?? (system ? 'verify-full' : given.requiressl === '1' ? 'require' : 'prefer');
  const tries = TRIES.get(mode);
  if (!tries) throw invalid(`The database's sslmode must be one of ${[...TRIES.keys()].join(', ')}`);
  if (system && mode !== 'verify-full') throw invalid('sslrootcert=system needs sslmode=verify-full');

  const settings = { connectionString, enableChannelBinding: given.channel_binding === 'require' };
  const sslnegotiation = given.sslnegotiation as ClientConfig['sslnegotiation'];
  return (hostOf(connectionString).startsWith('/') ? [false] : tries).map((secure) =>
    secure ? { ...settings, sslnegotiation, ssl: tlsOptions(mode, given, env) } : { ...settings, ssl: false },
  );
}
