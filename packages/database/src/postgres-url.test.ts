import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresPrograms, startPostgres } from '@jobcache/cache-kit';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { connectDatabase, isUnavailable, sql } from './index.js';

const PROTECTION =
  "select case when ssl then 'tls' else 'plain' end as way from pg_stat_ssl where pid = pg_backend_pid()";
const SESSION = `select concat_ws(' ', current_user, current_database(), inet_server_port(), (${PROTECTION}),
  nullif(current_setting('application_name'), 'psql'), current_setting('test.mark', true)) as way`;
const ODD_PASSWORD = 'a+b?c#d:e=f';
const RULES = `local all all trust
hostssl all only_tls all trust
hostnossl all only_plain all trust
hostssl all holder all cert
host all scram all scram-sha-256
host all odd all scram-sha-256
host all clear all password
host all postgres,mover all trust
`;

const folder = mkdtempSync(join(tmpdir(), 'tls-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function certify(name, subject, ...rest) {
  const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`, '-subj', `/CN=${subject}`];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...key, ...files, ...rest], { cwd: folder, stdio: 'ignore' });
}

/** Writes the authority's list with this certificate on it, as a file and as a hashed folder. */
function revoke(name) {
  const openssl = (...args) => execFileSync('openssl', args, { cwd: folder, stdio: 'ignore' });
  const authority = 'database=revoked\ncertificate=ca.crt\nprivate_key=ca.key\ndefault_md=sha256\ndefault_crl_days=2';
  writeFileSync(join(folder, 'ca.conf'), `[ca]\ndefault_ca=own\n[own]\n${authority}\n`);
  writeFileSync(join(folder, 'revoked'), '');
  for (const state of ['before', 'after']) {
    mkdirSync(join(folder, state));
    if (state === 'after') openssl('ca', '-config', 'ca.conf', '-revoke', `${name}.crt`);
    openssl('ca', '-config', 'ca.conf', '-gencrl', '-out', `${state}/ca.crl`);
    openssl('rehash', state);
  }
}

async function ours(url, query = PROTECTION) {
  const database = await connectDatabase(url);
  return (await database.select(sql.raw(query)).finally(database.close))[0].way;
}

const psql = (url, query = PROTECTION) =>
  promisify(execFile)(join(postgresPrograms(), 'psql'), ['-XwAtc', query, url]).then(
    ({ stdout }) => stdout.trim(),
    () => 'refused',
  );

describe.skipIf(!postgresPrograms())('with PostgreSQL installed', () => {
  let secure, plain;
  /** The server's certificate is for localhost, and not for 127.0.0.1. */
  const urlOf = (server, rest) => {
    const [, user = 'postgres', host, query] = /^(?:(.*)@)?([^?]*)(.*)/.exec(rest);
    return `postgres://${user}@${host}:${new URL(server.url).port}/postgres${query.replaceAll('DIR', folder)}`;
  };

  beforeAll(async () => {
    const signed = ['-CA', 'ca.crt', '-CAkey', 'ca.key'];
    certify('ca', 'A private authority');
    certify('other', 'Another authority');
    certify('server', 'localhost', ...signed, '-addext', 'subjectAltName=DNS:localhost');
    certify('holder', 'holder', ...signed);
    chmodSync(folder, 0o755);
    // A key that root owns may be open to a group, and the server does not run as root.
    if (process.getuid() === 0) execFileSync('chown', ['postgres', join(folder, 'server.key')]);
    writeFileSync(join(folder, 'rules'), RULES);
    mkdirSync(join(folder, 'home/.postgresql'), { recursive: true });
    cpSync(join(folder, 'other.crt'), join(folder, 'home/.postgresql/root.crt'));
    const files = { ssl_cert_file: 'server.crt', ssl_key_file: 'server.key', ssl_ca_file: 'ca.crt', hba_file: 'rules' };
    const paths = Object.entries(files).map(([name, file]) => [name, join(folder, file)]);
    [secure, plain] = await Promise.all([startPostgres({ ssl: 'on', ...Object.fromEntries(paths) }), startPostgres()]);
    const database = await connectDatabase(secure.url);
    for (const role of ['only_tls', 'only_plain', 'holder', 'scram', 'clear'])
      await sql.raw(`create role ${role} login password 'secret'`).execute(database.kysely);
    await sql.raw(`create role odd login password '${ODD_PASSWORD}'`).execute(database.kysely);
    await sql.raw(`create database "a/b @+ü"`).execute(database.kysely);
    await database.close();
    const { port } = new URL(secure.url);
    const passwords = `#*:*:*:*:no\r\nother:*:*:*:no\r\nlocalhost:${port}:*:odd:${ODD_PASSWORD.replace(':', '\\:')}\r\n`;
    for (const [name, mode] of Object.entries({ passwords: 0o600, open: 0o644 }))
      writeFileSync(join(folder, name), passwords, { mode });
    const service = `host=localhost\nport=${port}\n# user=nobody\nuser=postgres\nsslmode=disable\n`;
    writeFileSync(join(folder, 'services'), `[other]\nuser=nobody\n\n[jobs]\n${service}[last]\nuser=nobody\n`);
    revoke('server');
  });
  afterAll(() => Promise.all([secure?.stop(), plain?.stop()]));

  async function expectAsPsql(url, expected) {
    const warnings = vi.spyOn(process, 'emitWarning');
    expect({ ours: await ours(url).catch(() => 'refused'), psql: await psql(url) }).toEqual({
      ours: expected,
      psql: expected,
    });
    expect(warnings).not.toHaveBeenCalled();
  }

  it.each([
    ['localhost', 'tls'],
    ['localhost?sslmode=disable', 'plain'],
    ['localhost?sslmode=allow', 'plain'],
    ['only_tls@localhost?sslmode=allow', 'tls'],
    ['only_plain@localhost', 'plain'],
    ['only_plain@localhost?sslmode=require', 'refused'],
    ['127.0.0.1?sslmode=require', 'tls'],
    ['127.0.0.1?ssl=true', 'tls'],
    ['localhost?sslmode=required', 'refused'],
    ['127.0.0.1?sslmode=require&sslrootcert=DIR/ca.crt', 'tls'],
    ['localhost?sslmode=require&sslrootcert=DIR/other.crt', 'refused'],
    ['localhost?sslmode=require&sslrootcert=DIR/absent.crt', 'tls'],
    ['127.0.0.1?sslmode=verify-ca&sslrootcert=DIR/ca.crt', 'tls'],
    ['localhost?sslmode=verify-ca&sslrootcert=DIR/other.crt', 'refused'],
    ['localhost?sslmode=verify-ca', 'refused'],
    ['localhost?sslmode=verify-full&sslrootcert=DIR/ca.crt', 'tls'],
    ['127.0.0.1?sslmode=verify-full&sslrootcert=DIR/ca.crt', 'refused'],
    ['localhost?sslmode=verify-full&sslrootcert=DIR/absent.crt', 'refused'],
    ['localhost?sslmode=verify-full', 'refused'],
    ['holder@localhost?sslcert=DIR/holder.crt&sslkey=DIR/holder.key', 'tls'],
    ['holder@localhost', 'refused'],
    ['scram:secret@localhost?sslmode=require&channel_binding=require', 'tls'],
    ['scram:secret@localhost?sslmode=disable&channel_binding=require', 'refused'],
    ['clear:secret@localhost?channel_binding=require', 'refused'],
    ['localhost?channel_binding=require', 'refused'],
    ['localhost?dbname=template1&application_name=a%20b', 'tls'],
    ['localhost?dbname=absent', 'refused'],
    ['localhost?sslMode=require', 'refused'],
    ['localhost?channel_binding=required', 'refused'],
    ['localhost?keepalives=1&sslsni=1&connect_timeout=5&target_session_attrs=read-write&gssencmode=disable', 'tls'],
    ['localhost?sslmode=require&ssl_max_protocol_version=TLSv1.2', 'tls'],
    ['localhost?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=DIR/ca.crt', 'tls'],
    ['127.0.0.2?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=DIR/ca.crt', 'refused'],
    ['localhost?sslmode=require&sslrootcert=DIR/ca.crt&sslcrl=DIR/before/ca.crl', 'tls'],
    ['localhost?sslmode=require&sslrootcert=DIR/ca.crt&sslcrl=DIR/after/ca.crl', 'refused'],
    ['localhost?sslmode=require&sslrootcert=DIR/ca.crt&sslcrldir=DIR/before', 'tls'],
    ['localhost?sslmode=require&sslrootcert=DIR/ca.crt&sslcrldir=DIR/after', 'refused'],
    ['odd@localhost?passfile=DIR/passwords', 'tls'],
    ['odd@127.0.0.1?passfile=DIR/passwords', 'refused'],
    ['odd@localhost?passfile=DIR/open', 'refused'],
  ])('a server with TLS is reached at %s as by psql: %s', (rest, expected) =>
    expectAsPsql(urlOf(secure, rest), expected),
  );

  it.each([
    ['localhost', 'plain'],
    ['localhost?sslmode=require', 'refused'],
    ['localhost?ssl=true', 'refused'],
  ])('a server without TLS is reached at %s as by psql: %s', (rest, expected) =>
    expectAsPsql(urlOf(plain, rest), expected),
  );

  it.each([
    [{ PGSSLMODE: 'disable' }, 'localhost', 'plain'],
    [{ PGSSLMODE: 'disable' }, 'localhost?sslmode=require', 'tls'],
    [{ PGSSLMODE: 'verify-full', PGSSLROOTCERT: 'DIR/ca.crt' }, 'localhost', 'tls'],
    [{ HOME: 'DIR/home' }, 'localhost?sslmode=require', 'refused'],
  ])('with %j, %s is reached as by psql: %s', (env, rest, expected) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value.replace('DIR', folder));
    return expectAsPsql(urlOf(secure, rest), expected);
  });

  it.each([
    [`odd:${ODD_PASSWORD.replace('=', '%3D')}@localhost:TLS/postgres`, {}, 'odd postgres TLS tls'],
    [`localhost:TLS/postgres?user=odd&password=${ODD_PASSWORD.replace('=', '%3D')}`, {}, 'odd postgres TLS tls'],
    ['postgres@localhost:TLS/a%2Fb%20%40+%C3%BC', {}, 'postgres a/b @+ü TLS tls'],
    [
      'postgres@localhost:TLS?application_name=a+b&options=-c%20test.mark%3D1+1',
      {},
      'postgres postgres TLS tls a+b 1+1',
    ],
    ['postgres@[::ffff:127.0.0.1]:TLS/?', {}, 'postgres postgres TLS tls'],
    ['postgres@SOCKET:TLS', {}, 'postgres postgres plain'],
    ['nobody@localhost:PLAIN/absent?user=postgres&port=TLS&dbname=template1', {}, 'postgres template1 TLS tls'],
    ['', { PGHOST: 'localhost', PGPORT: 'TLS', PGUSER: 'postgres', PGAPPNAME: 'a' }, 'postgres postgres TLS tls a'],
    ['odd@localhost:TLS/postgres', { PGPASSFILE: 'DIR/passwords' }, 'odd postgres TLS tls'],
    ['?service=jobs', { PGSERVICEFILE: 'DIR/services', PGUSER: 'nobody' }, 'postgres postgres TLS plain'],
    ['?sslmode=require', { PGSERVICEFILE: 'DIR/services', PGSERVICE: 'jobs' }, 'postgres postgres TLS tls'],
    ['postgres@localhost:TLS?service=absent', { PGSERVICEFILE: 'DIR/services' }, 'refused'],
    ['postgres@localhost:PLAIN,localhost:TLS', {}, 'postgres postgres PLAIN plain'],
    ['postgres@SOCKET:PLAIN,localhost:TLS', {}, 'postgres postgres TLS tls'],
    ['postgres@localhost:PLAIN,localhost:TLS?sslmode=require', {}, 'refused'],
    ['postgres@?host=SOCKET,localhost&port=PLAIN', {}, 'postgres postgres PLAIN plain'],
    ['postgres@localhost?port=PLAIN,TLS', {}, 'refused'],
    ['postgres:100%@localhost:TLS', {}, 'refused'],
  ])('postgresql://%s with %j leads where it leads psql: %s', async (rest, env, session) => {
    const [TLS, PLAIN] = [secure, plain].map(({ url }) => new URL(url).port);
    const words = { TLS, PLAIN, DIR: folder, SOCKET: encodeURIComponent(secure.folder) };
    const filled = (text) => text.replace(/TLS|PLAIN|DIR|SOCKET/g, (word) => words[word]);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, filled(value));
    const url = `postgresql://${filled(rest)}`;
    const reached = await Promise.all([ours(url, SESSION).catch(() => 'refused'), psql(url, SESSION)]);
    expect(reached.map((found) => found.replace(/ +/g, ' ').trim())).toEqual(Array(2).fill(filled(session)));
  });

  // psql has this from version 16 on.
  it.each([
    ['scram:secret@localhost?require_auth=scram-sha-256', true],
    ['scram:secret@localhost?require_auth=!password,!none', true],
    ['scram:secret@localhost?require_auth=md5', false],
    ['clear:secret@localhost?require_auth=password,md5', true],
    ['clear:secret@localhost?require_auth=!password', false],
    ['localhost?require_auth=none', true],
    ['localhost?require_auth=scram-sha-256', false],
  ])('signs in at %s: %s', async (rest, admitted) => {
    expect(await ours(urlOf(secure, rest)).catch(String)).toMatch(admitted ? 'tls' : "URL's require_auth");
  });

  it('follows the writes from one host to another, and back', async () => {
    const ports = [secure, plain].map(({ url }) => Number(new URL(url).port));
    async function makePrimary(primary) {
      for (const server of [secure, plain]) {
        const setting = `alter role mover set default_transaction_read_only = ${server !== primary}`;
        await psql(
          server.url,
          `${setting}; select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'mover'`,
        );
      }
    }
    for (const { url } of [secure, plain]) await psql(url, 'create role mover login');
    await makePrimary(plain);
    const database = await connectDatabase(`postgres://mover@${ports.map((port) => `localhost:${port}`)}/postgres`);
    onTestFinished(database.close);
    const portNow = async () => (await database.select(sql`select inet_server_port() as port`))[0].port;
    const reached = [await portNow()];
    for (const primary of [secure, plain]) reached.push(await makePrimary(primary).then(portNow));
    expect(reached).toEqual([ports[1], ports[0], ports[1]]);
  });

  it('takes a socket that is not there for a server that is away', async () => {
    expect(isUnavailable(await ours(`postgres://postgres@/postgres?host=${folder}`).catch((error) => error))).toBe(
      true,
    );
  });

  it('needs no TLS on a socket', () =>
    expectAsPsql(
      `postgres://postgres@/postgres?host=${secure.folder}&port=${new URL(secure.url).port}&sslmode=require`,
      'plain',
    ));

  it("takes sslrootcert=system for the system's authorities, and checks the name", async () => {
    await expect(ours(urlOf(secure, 'localhost?sslrootcert=system'))).rejects.toThrow(/certificate/);
    vi.stubEnv('SSL_CERT_FILE', join(folder, 'ca.crt'));
    expect(await ours(urlOf(secure, 'localhost?sslrootcert=system'))).toBe('tls');
    await expect(ours(urlOf(secure, '127.0.0.1?sslrootcert=system'))).rejects.toThrow(/altnames/);
    await expect(ours(urlOf(secure, 'localhost?sslrootcert=system&sslmode=require'))).rejects.toThrow('verify-full');
  });

  it.each([
    ['scram:wrong@localhost', 'password authentication failed'],
    ['localhost?channel_binding=require', 'did not bind the channel'],
    ['localhost?sslmode=verify-full&sslrootcert=DIR/absent.crt', 'There is no sslrootcert file at'],
    ['scram@localhost', 'asks for a password'],
    ['odd@localhost?passfile=DIR/open', 'chmod 600'],
    ['localhost?ssl_mode=require', 'ssl_mode is not one that psql knows'],
    ['localhost?requirepeer=postgres', 'requirepeer is not supported'],
  ])('says why %s fails', (rest, message) => expect(ours(urlOf(secure, rest))).rejects.toThrow(message));
});
