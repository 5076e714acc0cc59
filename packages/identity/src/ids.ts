import { sha256 } from '@jobcache/payload-vocabulary';
import { normalizeLanguage } from './language.js';
import { normalizeUrl } from './normalize-url.js';

/** Goes up with any change that gives a URL another identity key. */
const RULES_VERSION = 1;
const DIGEST_LENGTH = 32;
const DIGEST = `([0-9a-f]{${DIGEST_LENGTH}})`;
const ROLE_ID = new RegExp(`^role${RULES_VERSION}_${DIGEST}$`);
const AD_ID = new RegExp(`^ad${RULES_VERSION}_${DIGEST}_([a-z]{2,8})$`);

/** What a role's id and the ids of all its ads have in common. */
export function urlDigest(url: string): string {
  return sha256(normalizeUrl(url)).slice(0, DIGEST_LENGTH);
}

export function roleIdOf(digest: string): string {
  return `role${RULES_VERSION}_${digest}`;
}

/** The language comes last, so that a role's ads are one key range. */
export function adIdOf(digest: string, normalizedLanguage: string): string {
  return `ad${RULES_VERSION}_${digest}_${normalizedLanguage}`;
}

export function roleIdFromUrl(url: string): string {
  return roleIdOf(urlDigest(url));
}

export function adIdFromUrl(url: string, language?: string | null): string {
  return adIdOf(urlDigest(url), normalizeLanguage(language));
}

export function parseAdId(adId: string): { digest: string; language: string } | undefined {
  const [, digest, language] = AD_ID.exec(adId) ?? [];
  return digest && language ? { digest, language } : undefined;
}

/** The digest in a role id. */
export function parseRoleId(roleId: string): string | undefined {
  return ROLE_ID.exec(roleId)?.[1];
}
