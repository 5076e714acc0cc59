import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { postgresPrograms, startPostgres } from '@jobcache/cache-kit';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { connectDatabase, sql } from './index.js';

const PROTECTION =
  "select case when ssl then 'tls' else 'plain' end as way from pg_stat_ssl where pid = pg_backend_pid()";
const RULES = `local all all trust
hostssl all only_tls all trust
hostnossl all only_plain all trust
hostssl all holder all cert
host all scram all scram-sha-256
host all clear all password
host all postgres all trust
`;

const folder = mkdtempSync(join(tmpdir(), 'tls-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function certify(name, subject, ...rest) {
  const files = ['-keyout', `${name}.key`, '-out', `${name}.crt`, '-subj', `/CN=${subject}`];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
  execFileSync('openssl', ['req', '-x509', ...key, ...files, ...rest], { cwd: folder, stdio: 'ignore' });
}

async function ours(url) {
  const database = await connectDatabase(url);
  return (await database.select(sql.raw(PROTECTION)).finally(database.close))[0].way;
}

const psql = (url) =>
  promisify(execFile)(join(postgresPrograms(), 'psql'), ['-XwAtc', PROTECTION, url]).then(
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
    await database.close();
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
    ['localhost?require_auth=scram-sha-256', 'require_auth is not supported'],
    ['localhost:1,localhost', 'several hosts'],
  ])('says why %s fails', (rest, message) => expect(ours(urlOf(secure, rest))).rejects.toThrow(message));
});
