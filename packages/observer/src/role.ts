import { realpathSync } from 'node:fs';
import { Refusal, refusalOf, Store } from '@jobcache/observer-store';
import { storeRootOf, type Variables } from './environment.js';
import { verifyCaller } from './identity.js';
import { observerOf } from './observer.js';

export type Role = { role: 'observer'; reason: 'registered_native_observer' } | { role: null; reason: string };

/** For a session-start hook. Reads only `binding` and `config`, changes nothing, and answers any failure with no role. */
export async function readRole(variables: Variables, cwd: string): Promise<Role> {
  let store: Store | undefined;
  try {
    store = Store.openReadOnly(storeRootOf(variables));
    const { binding } = await verifyCaller(observerOf(store, variables));
    if (realpathSync(cwd) !== realpathSync(binding.cwd)) throw new Refusal('not_the_observer', 'Another directory.');
    return { role: 'observer', reason: 'registered_native_observer' };
  } catch (error) {
    return { role: null, reason: refusalOf(error)?.code ?? 'role_unavailable' };
  } finally {
    store?.close();
  }
}
