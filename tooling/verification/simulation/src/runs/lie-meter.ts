import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { AdView } from '@jobcache/reads';
import { isLive, type Reader } from '../world/reader.js';
import type { TrueAd } from '../world/site.js';
import type { World } from '../world/world.js';

export interface Cells {
  all: number;
  /** Of those, the ones that hold a lie. */
  lies: number;
  /** And the ones that differ from their site for any reason, lag included. */
  wrong: number;
}

const noCells = (): Cells => ({ all: 0, lies: 0, wrong: 0 });
const textOf = (value: unknown): string => JSON.stringify(value) ?? '';

function add(total: Cells, { all, lies, wrong }: Cells, weight = 1): void {
  total.all += all * weight;
  total.lies += lies * weight;
  total.wrong += wrong * weight;
}

/**
 * Weighs a feed reader's copy against the sites after each round. A cell holds a lie if a liar wrote it and the site
 * has never said so. A live ad that was served and has vanished counts as a lie in all its cells, whatever the cause.
 */
export class LieMeter {
  readonly #total = noCells();
  readonly #everSaid = new Set<string>();
  /** Each ad as it last stood, which spares comparing it again. */
  readonly #judged = new Map<string, { served?: AdView; ad?: TrueAd; cells: Cells; wasServed: boolean }>();
  #last = noCells();
  #at: number;

  constructor(
    private readonly world: World,
    private readonly reader: Reader,
    private readonly liarIds: ReadonlySet<string>,
  ) {
    this.#at = world.now;
    world.watchers.add(this.#sample);
  }

  /** The cells, each times the milliseconds for which it stood. */
  stop(): Cells {
    this.#accrue();
    this.world.watchers.delete(this.#sample);
    return this.#total;
  }

  #accrue(): void {
    add(this.#total, this.#last, this.world.now - this.#at);
    this.#at = this.world.now;
  }

  readonly #sample = async (): Promise<void> => {
    this.#accrue();
    await this.reader.follow();
    const { copy } = this.reader;
    const truth = new Map(this.world.sites.flatMap((site) => site.ads).map((ad) => [ad.ad_id, ad]));
    this.#last = noCells();
    for (const adId of new Set([...truth.keys(), ...copy.keys()])) {
      const [served, ad] = [copy.get(adId), truth.get(adId)];
      let judged = this.#judged.get(adId);
      if (!judged || judged.served !== served || judged.ad !== ad) {
        const wasServed = served !== undefined || (judged?.wasServed ?? false);
        judged = { served, ad, wasServed, cells: this.#compare(adId, served, ad, wasServed) };
        this.#judged.set(adId, judged);
      }
      add(this.#last, judged.cells);
    }
  };

  #compare(adId: string, served: AdView | undefined, ad: TrueAd | undefined, wasServed: boolean): Cells {
    const cells = noCells();
    if (!ad && !isLive(served)) return cells;
    for (const key of Object.keys({ ...served?.payload, ...ad?.payload }) as PayloadKey[]) {
      const [given, said] = [textOf(served?.payload[key]), ad && textOf(ad.payload[key])];
      if (ad) this.#everSaid.add(adId + key + said);
      const byLiar = this.liarIds.has(served?.cells[key]?.writer ?? '') && !this.#everSaid.has(adId + key + given);
      const wrong = given !== said;
      add(cells, { all: 1, wrong: Number(wrong), lies: Number(wrong && (served ? byLiar : wasServed)) });
    }
    return cells;
  }
}
