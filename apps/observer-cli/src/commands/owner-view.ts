import { attempt, OwnerRefusal, OwnerView, printPage, recoveryFor } from '@jobcache/owner-view';

interface Options {
  state: string;
  section: string;
  offset: number;
  limit: number;
}

export function ownerViewCommand({ state, section, offset, limit }: Options): { page?: string; refusal?: object } {
  const page = attempt(() => new OwnerView(state).page(section, offset, limit));
  if (page instanceof OwnerRefusal) return { refusal: { error: page.code, recovery: recoveryFor(page.code) } };
  return { page: printPage(page).trimEnd() };
}
