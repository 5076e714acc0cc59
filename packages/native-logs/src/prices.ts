import { calcPrice, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { PRICE_LIST } from './cost.js';
import { type Figures, newFigures, promptOf } from './facts.js';
import type { ScannedFact } from './scan.js';

const HALF_HOUR_SECONDS = 1800;
const DAY_SECONDS = 86_400;
const MAX_MODELS = 1024;
const LIST_TIME = Date.parse(PRICE_LIST.as_of) / 1000;

/** Dollars for a million tokens, and for a thousand requests, where the prompt is longer than `above`. */
type Tier = Record<'above' | 'input' | 'output' | 'read' | 'write' | 'longWrite' | 'requests', number>;

/** A long request has one higher rate for all of its tokens. The highest tier comes first. */
function tiersOf(prices: ModelPrice): Tier[] {
  const starts = Object.values(prices).flatMap((price) =>
    typeof price === 'object' ? price.tiers.map(({ start }) => start) : [],
  );
  return [...new Set(starts.sort((a, b) => b - a)), -1].map((above) => {
    const rateOf = (price: ModelPrice[string]): number | undefined =>
      typeof price === 'object' ? (price.tiers.findLast(({ start }) => above >= start)?.price ?? price.base) : price;
    const input = rateOf(prices.input_mtok) ?? 0;
    const write = rateOf(prices.cache_write_mtok) ?? input;
    return {
      above,
      input,
      output: rateOf(prices.output_mtok) ?? 0,
      read: rateOf(prices.cache_read_mtok) ?? input,
      write,
      longWrite: rateOf(prices.cache_write_1h_mtok) ?? write,
      requests: rateOf(prices.requests_kcount) ?? 0,
    };
  });
}

function costAt(tiers: Tier[], figures: Figures, longWrite: number, prompt: number = promptOf(figures)): number {
  let index = 0;
  while (prompt <= (tiers[index] as Tier).above) index++;
  const tier = tiers[index] as Tier;
  const long = Math.min(longWrite, figures[3]);
  const millionths =
    figures[0] * tier.input +
    figures[1] * tier.output +
    figures[2] * tier.read +
    (figures[3] - long) * tier.write +
    long * tier.longWrite;
  return millionths / 1e6 + tier.requests / 1000;
}

/** One model's prices over time. `calcPrice` takes 23 µs, more than reading a response, so it is asked once a period. */
class ModelPrices {
  private readonly changes: number[];
  private readonly daily: boolean;
  private readonly periods = new Map<number, Tier[]>();

  constructor(
    private readonly name: string,
    private readonly found: PriceCalculation,
  ) {
    const constraints = Array.isArray(found.model.prices) ? found.model.prices.map((price) => price.constraint) : [];
    this.changes = constraints.flatMap((rule) =>
      rule?.type === 'start_date' ? Date.parse(rule.start_date) / 1000 : [],
    );
    this.daily = constraints.some((rule) => rule?.type === 'time_of_date');
  }

  at(time: number): Tier[] {
    let period = this.daily ? Math.floor((time % DAY_SECONDS) / HALF_HOUR_SECONDS) : 0;
    for (const change of this.changes) if (time >= change) period += DAY_SECONDS;
    return this.periods.get(period) ?? this.ask(period, time);
  }

  private ask(period: number, time: number): Tier[] {
    const options = { providerId: this.found.provider.id, timestamp: new Date(time * 1000) };
    const tiers = tiersOf((calcPrice({}, this.name, options) ?? this.found).model_price);
    this.periods.set(period, tiers);
    return tiers;
  }
}

/** The vendor's own price if the list has one, else that of the model's maker, which a gateway writes before a slash. */
function lookUp(model: string, vendor: string | null): ModelPrices | undefined {
  const attempts = [[model, vendor], [model], [model.slice(model.lastIndexOf('/') + 1)]] as const;
  for (const [name, providerId] of attempts) {
    const found = calcPrice({}, name, { providerId: providerId ?? undefined });
    if (found) return new ModelPrices(name, found);
  }
  return undefined;
}

/** List prices, from the data bundled with @pydantic/genai-prices. Nothing is fetched. */
export class Prices {
  private readonly models = new Map<string, ModelPrices | undefined>();

  /** The dollars that this fact's figures cost when they were spent, or nothing if its model has no known price. */
  costOf({ model, vendor, at, figures, before, longWrite = 0, prompt }: ScannedFact): number | undefined {
    const tiers = model && this.pricesOf(model, vendor)?.at(Math.abs(at) < 1e12 ? at : LIST_TIME);
    if (!tiers || !figures) return undefined;
    if (!before) return costAt(tiers, figures, longWrite, prompt);
    // A rise can take the whole response into a higher rate.
    const whole = newFigures(
      figures[0] + before[0],
      figures[1] + before[1],
      figures[2] + before[2],
      figures[3] + before[3],
    );
    return Math.max(costAt(tiers, whole, longWrite, prompt) - costAt(tiers, before, longWrite, prompt), 0);
  }

  private pricesOf(model: string, vendor: string | null): ModelPrices | undefined {
    const name = vendor ? `${vendor}\n${model}` : model;
    if (!this.models.has(name)) {
      if (this.models.size >= MAX_MODELS) this.models.clear();
      this.models.set(name, lookUp(model, vendor));
    }
    return this.models.get(name);
  }
}
