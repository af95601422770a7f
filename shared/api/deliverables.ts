import { z } from 'zod';
import type { Composition } from '../composition.ts';
import { compositionSchema } from '../composition.ts';
import type { FixCard } from '../fix-work.ts';
import { fixWork } from '../fix-work.ts';
import type { SavedFile } from './request.ts';
import { crawlId, fileRequest, request, segment, upload } from './request.ts';

export const REPORT_FORMATS = ['html', 'pdf', 'docx'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportPreview {
  html: string;
  /** The HTML at the foot of each printed page. */
  footer: string;
  /** The summary that the facts give. */
  draft: string;
  /** Whether the auditor's summary was written for another crawl. */
  isSummaryStale: boolean;
  /** In the report's order, with those that are left out, and without the wording of single fixes. */
  fixes: FixCard[];
}

const fix = z.string();

export const deliverableHostRequests = {
  /** The PDF as the desktop app prints it, with no other browser. */
  'deliverables.print': request('host', {
    crawlId,
    segment,
    saveAs: z.string().min(1),
  }).returns<SavedFile | null>(),
};

export const deliverableRequests = {
  ...deliverableHostRequests,
  /** Null until the report has been composed. */
  'deliverables.composition': request('quick', {}).returns<Composition | null>(),
  'deliverables.compose': request('quick', { crawlId, composition: compositionSchema }).returns<void>(),
  'deliverables.useTemplate': request('quick', { crawlId, file: upload }).returns<Composition>(),
  'deliverables.template': fileRequest({}),
  'deliverables.preview': request('slow', { crawlId, segment }).returns<ReportPreview>(),
  'deliverables.clientWorkbook': fileRequest({ crawlId, segment }),
  'deliverables.tickets': fileRequest({ crawlId, segment }),
  'deliverables.ticket': request('slow', { crawlId, segment, fix }).returns<string>(),
  'deliverables.setWork': request('quick', { crawlId, fix, work: fixWork }).returns<void>(),
  /** The image as a data URL. Refuses a file that the report could not show. */
  'deliverables.logo': request('quick', { logo: upload }).returns<string>(),
  'deliverables.report': fileRequest({
    crawlId,
    segment,
    format: z.enum(REPORT_FORMATS),
    agency: z.string().optional(),
    logo: upload.optional(),
  }),
  'deliverables.workbook': fileRequest({ crawlId, segment }),
  /** More than one file has to be saved as a ZIP archive. */
  'deliverables.sitemapFiles': request('slow', { crawlId, segment }).returns<number>(),
  'deliverables.sitemap': fileRequest({ crawlId, segment, format: z.enum(['xml', 'zip']) }),
  'deliverables.junit': fileRequest({ crawlId, segment }),
  'deliverables.graph': fileRequest({ crawlId, segment, format: z.enum(['graphml', 'json']) }),
};
