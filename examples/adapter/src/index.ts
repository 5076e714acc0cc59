import {
  type Adapter,
  closedReading,
  type Fragment,
  feedEntry,
  isGone,
  jsonOf,
  listingOf,
  openReading,
  postingFragment,
  SourceError,
} from '@jobcache/adapters';

interface Vacancy {
  page: string;
  api: string;
  headline?: string;
  html?: string;
  town?: string;
  pay?: string;
}

/** Hands over the values as the board writes them. `postingFragment` makes them canonical. */
function fragmentOf(vacancy: Vacancy, url: string): Fragment {
  return postingFragment(
    {
      title: vacancy.headline,
      description: vacancy.html,
      locations: [{ city: vacancy.town }],
      salary: { from: 'pay', amount: vacancy.pay },
    },
    { url, kind: 'api', locator: 'vacancy' },
  );
}

const noticeboard: Adapter = {
  name: 'noticeboard',
  version: '1',

  *list(url) {
    const { vacancies } = jsonOf(yield { url }) as { vacancies?: Vacancy[] };
    if (!vacancies) throw new SourceError('unexpected_format', 'The response has no vacancies');
    return listingOf(vacancies.map((vacancy) => feedEntry(fragmentOf(vacancy, vacancy.page), vacancy.api)));
  },

  *read(ad) {
    const response = yield { url: ad.fetch_url ?? ad.url };
    if (isGone(response)) return closedReading(ad, `status ${response.status}`);
    return openReading(fragmentOf(jsonOf(response) as Vacancy, ad.url));
  },
};

export default noticeboard;
