import { z } from 'zod';
import { setting } from './setting.ts';

const address = z
  .string()
  .refine((value) => /^env:/.test(value) || (/^rediss?:\/\//.test(value) && URL.canParse(value)));

export const workersSettings = {
  redis: setting('text', address.nullable().default(null), 'a redis:// or rediss:// URL, or env:NAME', {
    label: 'Redis address',
    description:
      'Send visits to the machines that run "siteloupe worker" on this Redis or Valkey. Raise the concurrency and the connections per host to keep them busy.',
    secret: true,
  }),
};
