/* What libpq's settings come to in pg: which hosts to try, with or without TLS, and what to check of each. */
import { existsSync, readdirSync } from 'node:fs';
import { isIP } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { type ConnectionOptions, checkServerIdentity, type SecureVersion } from 'node:tls';
import type { ClientConfig } from 'pg';
import {
  contentOf,
  type Environment,
  invalid,
  readPassword,
  readSettings,
  type Settings,
  usualFile,
} from './postgres-url.js';

const DEFAULT_PORT = '5432';
const CONNECT_TIMEOUT_MS = 10_000;

/** Whether to use TLS, for each try in turn. */
const TRIES = new Map([
  ['disable', [false]],
  ['allow', [false, true]],
  ['prefer', [true, false]],
  ['require', [true]],
  ['verify-ca', [true]],
  ['verify-full', [true]],
]);

/** The ways to sign in that pg has, by their names in `require_auth`. */
const METHODS = ['none', 'password', 'md5', 'scram-sha-256'] as const;
export type Method = (typeof METHODS)[number];

/** The values that can be honoured. To pass over another would be to protect less than was asked for. */
const CHOICES: Partial<Record<keyof Settings, readonly string[]>> = {
  sslmode: [...TRIES.keys()],
  channel_binding: ['disable', 'prefer', 'require'],
  sslcertmode: ['disable', 'allow'],
  gssencmode: ['disable', 'prefer'],
  target_session_attrs: ['any', 'read-write', 'primary'],
  requirepeer: [],
};

/** Where Debian, Red Hat, and Alpine and macOS keep the authorities that OpenSSL trusts. */
const SYSTEM_ROOTS = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
/** Where Linux distributions, and all other builds, put the server's socket. */
const SOCKET_FOLDERS = ['/var/run/postgresql', '/tmp'];

export interface Ways {
  /** For each host in turn, the settings to try in turn. */
  hosts: ClientConfig[][];
  /** The ways in which a server may have the user sign in. Undefined for any. */
  methods: readonly Method[] | undefined;
  /** Whether to pass over a server that takes no writes. */
  writable: boolean;
}

interface Place {
  /** What the certificate and the password file call it. */
  name: string;
  address: string;
  port: string;
}

function placesOf({ host = '', hostaddr = '', port = '' }: Settings): Place[] {
  const [names, addresses, ports] = [host.split(','), hostaddr.split(','), port.split(',')];
  const { length } = hostaddr ? addresses : names;
  if ((host && names.length !== length) || ![1, length].includes(ports.length))
    throw invalid('The database URL has lists of hosts, addresses and ports that differ in length');
  return Array.from({ length }, (_, index) => {
    const port = (ports[index] ?? ports[0]) || DEFAULT_PORT;
    if (!/^[1-9]\d*$/.test(port) || Number(port) > 65_535) throw invalid("The database's port must be from 1 to 65535");
    const address = addresses[index] || names[index];
    if (address) return { name: names[index] || address, address, port };
    const folder = SOCKET_FOLDERS.find(existsSync) ?? '';
    return { name: 'localhost', address: existsSync(join(folder, `.s.PGSQL.${port}`)) ? folder : 'localhost', port };
  });
}

/** Undefined, and so Node's own list, where the system keeps none in a file. */
function systemRoots(env: Environment): string[] | undefined {
  const roots = contentOf(env.SSL_CERT_FILE ?? SYSTEM_ROOTS.find(existsSync));
  return roots === undefined ? undefined : [roots, contentOf(env.NODE_EXTRA_CA_CERTS) ?? ''];
}

function revocationsIn(folder: string | undefined): (string | undefined)[] {
  if (!folder) return [];
  const lists = existsSync(folder) ? readdirSync(folder).filter((name) => /\.r\d+$/.test(name)) : [];
  if (lists.length === 0) throw invalid(`There is no revocation list in ${folder}. Run: openssl rehash ${folder}`);
  return lists.map((name) => contentOf(join(folder, name)));
}

function tlsOptions(mode: string, { name, address }: Place, given: Settings, env: Environment): ConnectionOptions {
  const read = (path: string | undefined, usual: string): string | undefined =>
    contentOf(path ?? usualFile(env, join('.postgresql', usual), usual));
  const system = given.sslrootcert === 'system';
  const root = system ? undefined : read(given.sslrootcert, 'root.crt');
  const verifies = mode.startsWith('verify');
  if (verifies && given.sslrootcert && !system && root === undefined)
    throw invalid(`There is no sslrootcert file at ${given.sslrootcert}`);
  const checks = verifies || root !== undefined;
  const revocations = checks ? [read(given.sslcrl, 'root.crl'), ...revocationsIn(given.sslcrldir)].join('') : '';
  const cert = given.sslcertmode !== 'disable' && read(given.sslcert, 'postgresql.crt');
  const options: ConnectionOptions = {
    rejectUnauthorized: checks,
    ca: root === undefined ? (verifies ? systemRoots(env) : undefined) : [root],
    // Node reads only the first list of each text.
    crl: revocations.match(/-----BEGIN X509 CRL-----.*?-----END X509 CRL-----/gs) ?? (revocations || undefined),
    ...(cert && { cert, key: read(given.sslkey, 'postgresql.key'), passphrase: given.sslpassword }),
    ...(given.ssl_min_protocol_version && { minVersion: given.ssl_min_protocol_version as SecureVersion }),
    ...(given.ssl_max_protocol_version && { maxVersion: given.ssl_max_protocol_version as SecureVersion }),
    ...(name !== address && !isIP(name) && { servername: name }),
  };
  // Anybody can get a certificate from a public authority, so with those the name is always checked.
  if (root !== undefined && mode !== 'verify-full') return { ...options, checkServerIdentity: () => undefined };
  return name === address ? options : { ...options, checkServerIdentity: (_, peer) => checkServerIdentity(name, peer) };
}

function methodsOf({ require_auth, channel_binding }: Settings): Ways['methods'] {
  const named = require_auth?.split(',');
  const excludes = named?.every((method) => method.startsWith('!'));
  const known = [...METHODS, 'gss', 'sspi', 'oauth'].map((method) => (excludes ? `!${method}` : method));
  if (named?.some((method) => !known.includes(method)))
    throw invalid(`The database's require_auth must list some of ${METHODS.join(', ')}, all or none with a !`);
  const allowed =
    named && METHODS.filter((method) => (excludes ? !named.includes(`!${method}`) : named.includes(method)));
  return channel_binding === 'require' ? (allowed ?? METHODS).filter((method) => method === 'scram-sha-256') : allowed;
}

function signIn({ name, port }: Place, given: Settings, env: Environment): ClientConfig {
  const { user = userInfo().username, dbname: database = user } = given;
  const { passfile = usualFile(env, '.pgpass', 'pgpass.conf') } = given;
  const host = SOCKET_FOLDERS.includes(name) ? 'localhost' : name;
  const fromFile = (): string => {
    const password = readPassword(passfile, [host, port, database, user]);
    if (!password) throw invalid(`The database asks for a password, and the URL, PGPASSWORD and ${passfile} have none`);
    return password;
  };
  return { user, database, password: given.password ?? fromFile };
}

export function waysToConnect(url: string, env: Environment): Ways {
  const given = readSettings(url, env);
  for (const [name, choices] of Object.entries(CHOICES)) {
    const value = given[name as keyof Settings];
    if (value === undefined || choices.includes(value)) continue;
    throw invalid(`The database's ${name} ${choices[0] ? `must be one of ${choices.join(', ')}` : 'is not supported'}`);
  }
  const system = given.sslrootcert === 'system';
  const mode = given.sslmode ?? (system ? 'verify-full' : given.requiressl === '1' ? 'require' : 'prefer');
  if (system && mode !== 'verify-full') throw invalid('sslrootcert=system needs sslmode=verify-full');

  const sslnegotiation = given.sslnegotiation as ClientConfig['sslnegotiation'];
  const hosts = placesOf(given).map((place) => {
    const settings: ClientConfig = {
      ...signIn(place, given, env),
      host: place.address,
      port: Number(place.port),
      options: given.options,
      application_name: given.application_name ?? given.fallback_application_name,
      connectionTimeoutMillis:
        Number(given.connect_timeout) > 0 ? Number(given.connect_timeout) * 1_000 : CONNECT_TIMEOUT_MS,
      enableChannelBinding: given.channel_binding === 'require',
    };
    return ((!place.address.startsWith('/') && TRIES.get(mode)) || [false]).map((secure) =>
      secure ? { ...settings, sslnegotiation, ssl: tlsOptions(mode, place, given, env) } : { ...settings, ssl: false },
    );
  });
  // JobCache writes, so of several hosts a standby is never the one that was meant.
  return {
    hosts,
    methods: methodsOf(given),
    writable: hosts.length > 1 || (given.target_session_attrs ?? 'any') !== 'any',
  };
}
