import { type Queries, type Row, sql } from '@jobcache/database';
import { CLEARED_JSON, LANGUAGE_NEUTRAL_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { saveRoleCells } from './role-cells.js';

type NeutralKey = (typeof LANGUAGE_NEUTRAL_KEYS)[number];

const ORIGIN = 'ad_propagation';
const NEUTRAL: ReadonlySet<PayloadKey> = new Set(LANGUAGE_NEUTRAL_KEYS);

const isNeutral = (key: PayloadKey): key is NeutralKey => NEUTRAL.has(key);

/** Passes changed language-neutral cells up to their role. It reads no sibling, and no row of the role. */
export class Propagation {
  readonly #roles = new Map<string, Row<'role_payloads'>>();
  /** For each field and role, the ads that cleared it since it was last set. */
  readonly #clears = new Map<NeutralKey, Map<string, Set<string>>>();

  add(role_id: string, adId: string, moved: readonly { key: PayloadKey; json: string }[], now: number): void {
    for (const { key, json } of moved) {
      if (!isNeutral(key)) continue;
      if (json === CLEARED_JSON) {
        const roles = this.#clears.get(key) ?? new Map<string, Set<string>>();
        this.#clears.set(key, roles.set(role_id, (roles.get(role_id) ?? new Set<string>()).add(adId)));
        continue;
      }
      this.#clears.get(key)?.delete(role_id);
      const row = this.#roles.get(role_id) ?? ({ role_id, origin: ORIGIN, updated_at: now } as Row<'role_payloads'>);
      row[key] = json;
      row[`${key}_ad_id`] = adId;
      this.#roles.set(role_id, row);
    }
  }

  /** The upsert, and then the clears, which remove only what the clearing ad had passed up. */
  write(tx: Queries, now: number): Promise<unknown> {
    const clears = [...this.#clears].map(([key, roles]) => {
      const rows = [...roles].flatMap(([role_id, ads]) => [...ads].map((ad_id) => ({ role_id, ad_id })));
      const owner = `${key}_ad_id`;
      return sql`update role_payloads set ${sql.raw(`${key} = null, ${owner} = null`)}, updated_at = ${now}
        from ${tx.seam.batch({ role_id: 'text', ad_id: 'text' }, rows)} as b
        where role_payloads.role_id = b.role_id and origin = ${ORIGIN} and ${sql.raw(owner)} = b.ad_id`;
    });
    return tx.inOrder(
      (tx) => saveRoleCells(tx, this.#roles.values(), LANGUAGE_NEUTRAL_KEYS, true),
      ...clears.map((clear) => (tx: Queries) => clear.execute(tx.kysely)),
    );
  }
}
