import type { Database } from '@jobcache/database';
import { authenticate, type Principal } from '@jobcache/devices';
import { DEVICE_REVOKED } from '@jobcache/devices/internal';
import { RefusedError } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { Access } from './route.js';

const ADMIN: Principal = { kind: 'admin', device_id: null, revoked: false };

export type Authorize = (authorization: string | undefined, access: Access) => Promise<Principal>;

/** Feed readers know only Basic authentication, with the token as the password or, failing that, as the user. */
export function tokenOf(authorization: string | undefined, access: Access): string | undefined {
  const [, scheme = '', credentials = ''] = /^(bearer|basic) +(\S.*)$/i.exec(authorization ?? '') ?? [];
  if (scheme.toLowerCase() !== 'basic') return credentials || undefined;
  // A browser sends these by itself once it has them, so they must open nothing that acts.
  if (access !== 'read') return undefined;
  const [user, ...password] = Buffer.from(credentials, 'base64').toString().split(':');
  return password.join(':') || user || undefined;
}

/** The broker's own admin token, or a function that gives it as it is now. */
export type AdminToken = string | (() => string | undefined);

/** Comparing hashes tells a timing attack nothing about the token. */
export function adminHashCheck(adminToken: AdminToken): (tokenHash: string) => boolean {
  return (tokenHash) => {
    const token = typeof adminToken === 'string' ? adminToken : adminToken();
    return token !== undefined && sha256(token) === tokenHash;
  };
}

export function authorizer(database: Database, isAdminHash: (tokenHash: string) => boolean): Authorize {
  async function identify(token: string, access: Access): Promise<Principal | undefined> {
    const asAdmin = (): Principal | undefined => (isAdminHash(sha256(token)) ? ADMIN : undefined);
    // Devices send most requests, and need not wait for the token's file. An admin must not need the database.
    if (access === 'device') return (await authenticate(database, token)) ?? asAdmin();
    return asAdmin() ?? authenticate(database, token);
  }

  return async (authorization, access) => {
    const token = tokenOf(authorization, access);
    const principal = token && (await identify(token, access));
    if (!principal) throw new RefusedError('unauthorized', 'Send a valid token as "Authorization: Bearer TOKEN"');
    if (principal.revoked) {
      const { code, message } =
        principal.kind === 'device' ? DEVICE_REVOKED : { code: 'token_revoked', message: 'The token is revoked' };
      throw new RefusedError(code, message, 'authorization');
    }
    if (principal.kind === access || (principal.kind === 'admin' && access === 'read')) return principal;
    throw new RefusedError(
      'forbidden',
      `This route takes ${access === 'read' ? 'a read or admin' : `the ${access} kind of`} token`,
    );
  };
}
