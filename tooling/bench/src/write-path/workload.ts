import { observationOf, seededRandom } from '@jobcache/cache-kit';
import type { Observation } from '@jobcache/observation-schema';
import { WORKPLACES } from '@jobcache/payload-vocabulary';

const SEED = 1;
const DESCRIPTION_LENGTH = 3_000;
const CORPUS_WORDS = 400_000;
const SYLLABLES = 'an be ar te ung ein er lich für ver ge mit schaft in zu de sie wir tä keit st ort pro jekt ö'.split(
  ' ',
);
const CITIES = ['Zürich', 'Bern', 'Basel', 'Genève', 'Luzern', 'St. Gallen', 'Lugano'];
export const HOSTS = Array.from({ length: 4 }, (_, index) => `jobs-${index}.example.com`);

/** Invented ads with every field of the vocabulary and a 3 KB description, the same for every contender. */
export class Workload {
  readonly #random: () => number;
  readonly #versions: Uint16Array;
  /** The version of each ad when it was last read. */
  readonly #seen: Uint16Array;
  readonly #corpus: string;
  readonly #wordStarts: number[] = [];

  constructor(
    readonly size: number,
    private readonly hosts: number = HOSTS.length,
  ) {
    const random = seededRandom(SEED);
    const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
    const lexicon = Array.from({ length: 3_000 }, () =>
      Array.from({ length: 1 + random() * 4 }, () => pick(SYLLABLES)).join(''),
    );
    const words: string[] = [];
    for (let length = 0; words.length < CORPUS_WORDS; length += words.at(-1)?.length ?? 0) {
      this.#wordStarts.push(length);
      words.push(pick(lexicon) + (random() < 0.9 ? ' ' : pick(['.\n', '.\n', ', ', ' – '])));
    }
    this.#corpus = words.join('');
    this.#random = random;
    this.#versions = new Uint16Array(size);
    this.#seen = new Uint16Array(size);
  }

  /** Gives this share of the ads another description and salary than they had when they were last read. */
  change(share: number): void {
    this.#versions.set(this.#seen.map((version) => (this.#random() < share ? version + 1 : version)));
  }

  url(index: number): string {
    return `https://${HOSTS[index % this.hosts]}/de/stellen/${index}`;
  }

  urls(): string[] {
    return Array.from({ length: this.size }, (_, index) => this.url(index));
  }

  /** What a device would read at this URL now, in canonical form as an adapter gives it. */
  read(url: string): Observation {
    const index = Number(url.slice(url.lastIndexOf('/') + 1));
    const version = this.#versions[index] ?? 0;
    this.#seen[index] = version;
    const text = (word: number, length: number): string => {
      const start = this.#wordStarts[word % (CORPUS_WORDS - DESCRIPTION_LENGTH)] ?? 0;
      return this.#corpus.slice(start, start + length).trimEnd();
    };
    const day = (month: number): string => `2027-0${month}-${10 + (index % 18)}`;
    return observationOf(url, {
      title: text(index, 40).replaceAll('\n', ' '),
      company: `Muster ${index % 2_000} AG`,
      description: text(index + version * 7_919, DESCRIPTION_LENGTH),
      department: `Team ${index % 40}`,
      locations: [{ city: CITIES[index % CITIES.length], country: 'CH', postal_code: String(1_000 + (index % 8_000)) }],
      workplace: WORKPLACES[index % WORKPLACES.length],
      employment_types: index % 3 ? ['full_time'] : ['full_time', 'part_time'],
      workload: { max: 100, min: 60 + (index % 3) * 20 },
      salary: { currency: 'CHF', max: 130_000, min: 60_000 + (index % 500) * 100 + version, period: 'year' },
      date_posted: day(1),
      valid_through: day(9),
      listing_status: 'open',
    });
  }
}
