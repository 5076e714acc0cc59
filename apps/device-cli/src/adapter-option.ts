import { Option } from 'commander';

export function adapterPackageOption(): Option {
  return new Option(
    '--adapter-package <package>',
    'also load the adapters of this package, folder or file; repeat for more',
  )
    .env('JOBCACHE_ADAPTER_PACKAGE')
    .argParser((name, earlier: string[] = []) => [...earlier, name]);
}
