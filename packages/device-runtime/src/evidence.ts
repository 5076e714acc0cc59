import type { Fragment, SourceResponse } from '@jobcache/adapters';
import type { ObjectRef, Observation, Support } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import { chunkText } from './chunks.js';
import type { Embedder } from './embedder.js';
import type { Held } from './held-leases.js';
import type { Draft } from './observation.js';
import { headerOf } from './site-http.js';
import { type Notify, noticeOf } from './status.js';
import type { Stored, Uploader } from './uploader.js';

/** A description longer than this is also kept whole in cold storage. */
const LARGE_TEXT_LENGTH = 16_000;
/** This keeps an Observation under its size limit, whatever the text and the model. */
const MAX_CHUNKS = 16;
const MAX_LABEL_LENGTH = 200;
const PLAIN_TEXT = 'text/plain; charset=utf-8';

/** The support records of one Observation, as they are gathered. */
interface Dossier {
  support: Required<Omit<Support, 'search_chunks'>>;
  held: Held;
  notable: readonly PayloadKey[];
  /** Those of them for which the adapter gave no evidence, such as a cleared cell. */
  unexplained: readonly PayloadKey[];
  cite(fields: readonly PayloadKey[], evidenceId: string): void;
}

/** Explains the values that are new, changed or in dispute. Evidence that cannot be had never holds up its values. */
export class Evidence {
  /** A feed's ads share one response, which is uploaded once. */
  readonly #pages = new WeakMap<SourceResponse, Promise<Stored>>();

  constructor(
    private readonly uploader: Uploader,
    private readonly embedder: Embedder | undefined,
    private readonly notify: Notify,
  ) {}

  /** The Observation with its support records. A confirmation gets none, and uploads nothing. */
  async attach(
    held: Held,
    draft: Draft,
    fragment: Fragment,
    responses: readonly SourceResponse[],
  ): Promise<Observation> {
    const { observation, notable, changes } = draft;
    if (notable.length === 0) return observation;
    const { fields } = observation;
    const replayable = changes || held.lease.verification ? Buffer.from(JSON.stringify(observation)) : undefined;

    // Only what moved cites this reading. Were an unchanged title to cite it too, retention could never let it go.
    const annotations = fragment.annotations.filter(
      ({ field, evidence_ref_ids }) => !field || !evidence_ref_ids || notable.includes(field),
    );
    const cited = new Set(annotations.flatMap((annotation) => annotation.evidence_ref_ids ?? []));
    const cite: Dossier['cite'] = (keys, id) => {
      for (const field of keys.map((key) => fields[key])) {
        if (field) field.evidence_ref_ids = [...(field.evidence_ref_ids ?? []), id];
      }
      cited.add(id);
    };
    for (const key of notable) for (const id of fragment.fields[key]?.evidence_ref_ids ?? []) cite([key], id);
    const evidence_refs = fragment.evidence_refs.filter(({ id }) => cited.has(id));
    const support = { annotations, evidence_refs, object_refs: [], chunk_refs: [], embeddings: [] };
    const unexplained = notable.filter((key) => !fields[key]?.evidence_ref_ids);
    const dossier: Dossier = { held, notable, unexplained, cite, support };

    const description = notable.includes('description') && fields.description?.cell.value;
    await Promise.all([
      ...responses.map((response, index) =>
        this.#addPage(dossier, response, `raw_page:${index}`, responses.length === 1),
      ),
      description && this.#addText(dossier, description),
      replayable &&
        this.#addObject(
          dossier,
          { id: 'observation:0', kind: 'observation', content_type: 'application/json' },
          replayable,
        ),
    ]);
    const filled = Object.entries(dossier.support).filter(([, list]) => list.length > 0);
    return Object.assign(Object.fromEntries(filled), observation);
  }

  /** Names the object only once it is stored. */
  async #addObject(
    dossier: Dossier,
    ref: Omit<ObjectRef, keyof Stored>,
    content: Uint8Array | Promise<Stored>,
  ): Promise<boolean> {
    try {
      const { sha256, size_bytes } = await (content instanceof Uint8Array
        ? this.uploader.upload(dossier.held, content)
        : content);
      dossier.support.object_refs.push({ sha256, size_bytes, ...ref });
      return true;
    } catch (error) {
      this.notify({ ...noticeOf(error, ''), code: 'upload_failed', url: dossier.held.lease.url });
      return false;
    }
  }

  async #addPage(dossier: Dossier, response: SourceResponse, id: string, alone: boolean): Promise<void> {
    if (response.body.length === 0) return;
    const upload = this.#pages.get(response) ?? this.uploader.upload(dossier.held, response.body);
    this.#pages.set(response, upload);
    const content_type = headerOf(response, 'content-type')?.slice(0, MAX_LABEL_LENGTH) || 'application/octet-stream';
    if (!(await this.#addObject(dossier, { id, kind: 'raw_page', content_type }, upload))) return;
    // What was read from the only page can name it, which saves a row that cites every value again.
    if (alone)
      dossier.support.evidence_refs = dossier.support.evidence_refs.map((ref) => ({ object_ref_id: id, ...ref }));
    const fields = alone ? dossier.unexplained : dossier.notable;
    if (fields.length === 0) return;
    dossier.support.evidence_refs.push({
      id,
      kind: 'raw_page',
      locator: response.url.slice(0, MAX_LABEL_LENGTH),
      object_ref_id: id,
    });
    dossier.cite(fields, id);
  }

  async #addText(dossier: Dossier, text: string): Promise<void> {
    const field = 'description';
    const whole = { id: 'extracted_text:0', kind: 'extracted_text', content_type: PLAIN_TEXT } as const;
    if (text.length > LARGE_TEXT_LENGTH && (await this.#addObject(dossier, whole, Buffer.from(text)))) {
      dossier.support.evidence_refs.push({ id: whole.id, kind: whole.kind, object_ref_id: whole.id });
      dossier.cite([field], whole.id);
    }
    // Search reads the description itself, so a chunk is worth keeping only as what a vector was made from.
    if (this.embedder) await this.#addEmbeddings(dossier, this.embedder, chunkText(text).slice(0, MAX_CHUNKS));
  }

  async #addEmbeddings(dossier: Dossier, embedder: Embedder, chunks: readonly string[]): Promise<void> {
    const vectors = await embedder.embed(chunks).catch((error) => {
      this.notify({ ...noticeOf(error, ''), code: 'embedding_failed', url: dossier.held.lease.url });
      return [];
    });
    await Promise.all(
      vectors.map(async (vector, ordinal) => {
        const id = `chunk:${ordinal}`;
        const bytes = Buffer.from(chunks[ordinal] ?? '');
        if (!(await this.#addObject(dossier, { id, kind: 'chunk', content_type: PLAIN_TEXT }, bytes))) return;
        dossier.support.chunk_refs.push({ id, field: 'description', ordinal, object_ref_id: id });
        dossier.support.embeddings.push({ id, model: embedder.options.model, vector, chunk_ref_id: id });
      }),
    );
  }
}
