import { calcPrice, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { PRICE_LIST } from './cost.js';
import { type Figures, promptOf } from './facts.js';
import type { ScannedFact } from './scan.js';

const HALF_HOUR_SECONDS = 1800;
const DAY_SECONDS = 86_400;
const MAX_MODELS = 1024;
const LIST_TIME = Date.parse(PRICE_LIST.as_of) / 1000;

/** Dollars for a million tokens. A long request has one higher rate for all of its tokens. */
function rateOf(price: ModelPrice[string], prompt: number): number | undefined {
  if (typeof price !== 'object') return price;
  return price.tiers.findLast(({ start }) => prompt > start)?.price ?? price.base;
}

function costAt(prices: ModelPrice, figures: Figures, longWrite: number, prompt: number): number {
  const input = rateOf(prices.input_mtok, prompt) ?? 0;
  const write = rateOf(prices.cache_write_mtok, prompt) ?? input;
  const long = Math.min(longWrite, figures[3]);
  const millionths =
    figures[0] * input +
    figures[1] * (rateOf(prices.output_mtok, prompt) ?? 0) +
    figures[2] * (rateOf(prices.cache_read_mtok, prompt) ?? input) +
    (figures[3] - long) * write +
    long * (rateOf(prices.cache_write_1h_mtok, prompt) ?? write);
  return millionths / 1e6 + (rateOf(prices.requests_kcount, prompt) ?? 0) / 1000;
}

/** One model's prices over time. `calcPrice` takes 23 µs, more than reading a response, so it is asked once a period. */
class ModelPrices {
  private readonly changes: number[];
  private readonly daily: boolean;
  private readonly periods = new Map<number, ModelPrice | undefined>();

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

  at(time: number): ModelPrice | undefined {
    let period = this.daily ? Math.floor((time % DAY_SECONDS) / HALF_HOUR_SECONDS) : 0;
    for (const change of this.changes) if (time >= change) period += DAY_SECONDS;
    if (!this.periods.has(period)) {
      const options = { providerId: this.found.provider.id, timestamp: new Date(time * 1000) };
      this.periods.set(period, calcPrice({}, this.name, options)?.model_price);
    }
    return this.periods.get(period);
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
    const prices = model && this.pricesOf(model, vendor)?.at(Math.abs(at) < 1e12 ? at : LIST_TIME);
    if (!prices || !figures) return undefined;
    if (!before) return costAt(prices, figures, longWrite, prompt ?? promptOf(figures));
    // A rise can take the whole response into a higher rate.
    const whole = figures.map((figure, index) => figure + (before[index] as number)) as Figures;
    const paid = costAt(prices, before, longWrite, prompt ?? promptOf(before));
    return Math.max(costAt(prices, whole, longWrite, prompt ?? promptOf(whole)) - paid, 0);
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
