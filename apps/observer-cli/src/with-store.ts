import { storeRootOf } from '@jobcache/observer';
import { refusalOf, Store } from '@jobcache/observer-store';

/** What `use` gives, or the refusal that it ends in. Only a command that records something creates the store. */
export async function withStore(
  mode: 'open' | 'openOrEmpty',
  use: (store: Store) => string | object,
): Promise<string | object> {
  let store: Store | undefined;
  try {
    store = Store[mode](storeRootOf(process.env));
    return await use(store);
  } catch (error) {
    const refusal = refusalOf(error);
    if (!refusal) throw error;
    return { ok: false, error: refusal.message, code: refusal.code };
  } finally {
    store?.close();
  }
}
