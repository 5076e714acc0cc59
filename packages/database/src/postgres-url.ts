/* Reads a URL as psql does. pg splits it differently, passes over what it does not know, and gives `sslmode` other meanings. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSetupError } from './errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** libpq's parameters that matter here, each with the variable that stands in for it. */
const PARAMETERS = {
  host: 'PGHOST',
  hostaddr: 'PGHOSTADDR',
  port: 'PGPORT',
  dbname: 'PGDATABASE',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  passfile: 'PGPASSFILE',
  service: 'PGSERVICE',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
  fallback_application_name: '',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  target_session_attrs: 'PGTARGETSESSIONATTRS',
  require_auth: 'PGREQUIREAUTH',
  channel_binding: 'PGCHANNELBINDING',
  requiressl: 'PGREQUIRESSL',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcrl: 'PGSSLCRL',
  sslcrldir: 'PGSSLCRLDIR',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  sslpassword: '',
  sslcertmode: 'PGSSLCERTMODE',
  sslnegotiation: 'PGSSLNEGOTIATION',
  ssl_min_protocol_version: 'PGSSLMINPROTOCOLVERSION',
  ssl_max_protocol_version: 'PGSSLMAXPROTOCOLVERSION',
  gssencmode: 'PGGSSENCMODE',
  requirepeer: 'PGREQUIREPEER',
};
export type Settings = Partial<Record<keyof typeof PARAMETERS, string>>;

/** libpq's other parameters. They tune a connection, or a way to sign in that pg lacks and a server would ask for. */
const PASSED_OVER =
  /^(client_encoding|keepalives(_idle|_interval|_count)?|tcp_user_timeout|sslcompression|sslsni|sslkeylogfile|krbsrvname|gsslib|gssdelegation|load_balance_hosts|m(in|ax)_protocol_version|oauth_\w+)$/;

/** A password may hold `?`, `#` and `@` as they are. A `/` ends it, and so does the start of a query. */
const URL_PARTS = /^\w+:\/\/(?:((?:(?!\?\w+=)[^/])*)@)?([^/?]*)(?:\/([^?@]*))?(?:\?(.*))?$/s;
const HOST_AND_PORT = /^(?:\[([^\]]+)\]|([^:[\]#]*))(?::(\d*))?$/;

/** The URL is never repeated, since it may hold a password. */
export const invalid = (message: string): DatabaseSetupError => new DatabaseSetupError('invalid_database_url', message);

export const contentOf = (path?: string): string | undefined =>
  path && existsSync(path) ? readFileSync(path, 'utf8') : undefined;

function malformed(): never {
  throw invalid(
    'The database URL is malformed. Write postgres://USER:PASSWORD@HOST:PORT/NAME, with any / ? % @ in the password or the name percent-encoded.',
  );
}

/** A `+` stays a plus. */
function decode(text = ''): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return malformed();
  }
}

/** A mistyped name is refused, as `sslMode=require` would otherwise protect nothing. */
function settingsOf(pairs: readonly (readonly [string, string])[]): Settings {
  const unknown = pairs.find(([name]) => !Object.hasOwn(PARAMETERS, name) && !PASSED_OVER.test(name));
  if (unknown) throw invalid(`The database setting ${unknown[0]} is not one that psql knows`);
  return Object.fromEntries(pairs.filter(([, value]) => value !== ''));
}

function readQuery(query: string): [string, string][] {
  return (query.match(/[^&]+/g) ?? []).map((pair) => {
    const [, name, value] = /^([\w%-]+)=(.*)/s.exec(pair) ?? malformed();
    if (name !== 'ssl') return [decode(name), decode(value)];
    if (value !== 'true') throw invalid('Write sslmode=… in the database URL, not ssl=…');
    return ['sslmode', 'require'];
  });
}

function readUrl(url: string): Settings {
  const [, credentials = '', servers = '', dbname, query = ''] = URL_PARTS.exec(url) ?? malformed();
  const [, user, password] = /^([^:]*):?(.*)/s.exec(credentials) ?? [];
  const addresses = servers.split(',').map((server) => HOST_AND_PORT.exec(server) ?? malformed());
  const host = addresses.map(([, bracketed, name]) => bracketed ?? name).join();
  const port = addresses.map(([, , , digits]) => digits).join();
  const parts = Object.entries({ user, password, host, port, dbname });
  return settingsOf([...parts.map(([name, part]) => [name, decode(part)] as const), ...readQuery(query)]);
}

/** Where libpq looks for one of a user's files. */
export function usualFile(env: Environment, onUnix: string, onWindows: string): string {
  return env.APPDATA ? join(env.APPDATA, 'postgresql', onWindows) : join(homedir(), onUnix);
}

function readService(name: string, env: Environment): Settings {
  const files = [
    env.PGSERVICEFILE || usualFile(env, '.pg_service.conf', '.pg_service.conf'),
    join(env.PGSYSCONFDIR || '/etc/postgresql-common', 'pg_service.conf'),
  ];
  const sections = files.flatMap(
    (file) =>
      contentOf(file)
        ?.split(/^\s*\[/m)
        .slice(1) ?? [],
  );
  const section = sections.find((text) => text.startsWith(`${name}]`));
  if (!section) throw invalid(`The database service ${name} is in neither ${files.join(' nor ')}`);
  return settingsOf(Array.from(section.matchAll(/^\s*(\w+)=(.*?)\s*$/gm), ([, key = '', value = '']) => [key, value]));
}

/** What the URL says, or else the service that it names, or else the variables. */
export function readSettings(url: string, env: Environment): Settings {
  const given = readUrl(url.trim());
  const fromVariables = settingsOf(Object.entries(PARAMETERS).map(([name, variable]) => [name, env[variable] ?? '']));
  const service = given.service ?? fromVariables.service;
  return { ...fromVariables, ...(service && readService(service, env)), ...given };
}

/** The password of the first line that matches a host, port, database and user. */
export function readPassword(file: string, wanted: readonly string[]): string | undefined {
  const text = contentOf(file) ?? '';
  if (text && process.platform !== 'win32' && statSync(file).mode & 0o077)
    throw invalid(`Others may read the password file. Run: chmod 600 ${file}`);
  const plain = (field = ''): string => field.replace(/\\(.)/g, '$1');
  const found = text
    .split(/\r?\n/)
    .map((line) => Array.from(`${line}:`.matchAll(/((?:\\.|[^\\:])*):/g), ([, field]) => field))
    .find((fields) => wanted.every((value, index) => fields[index] === '*' || plain(fields[index]) === value));
  return found && plain(found[wanted.length]);
}
