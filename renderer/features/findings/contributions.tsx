import './findings.css';
import type { Contributions } from '../../app/registry.ts';
import { HealthCard } from './health.tsx';
import { SearchPreview, UrlFindings } from './inspector.tsx';

export const contributions: Contributions = {
  overviewCards: [{ id: 'health', order: 10, Body: HealthCard }],
  inspectorSections: [{ id: 'findings', order: 10, Body: UrlFindings }],
  inspectorTabs: [{ id: 'search-result', title: 'Search result', order: 80, Body: SearchPreview }],
};
