import './findings.css';
import type { Contributions } from '../../app/registry.ts';
import { HealthCard } from './health.tsx';
import { Suggestion, UrlFindings } from './inspector.tsx';
import { SearchPreview } from './search-preview.tsx';

export const contributions: Contributions = {
  overviewCards: [{ id: 'health', order: 10, Body: HealthCard }],
  inspectorSections: [{ id: 'suggestion', order: 10, Body: Suggestion }],
  inspectorTabs: [
    { id: 'findings', title: 'Findings', order: 15, Body: UrlFindings },
    { id: 'search-result', title: 'Search result', order: 80, Body: SearchPreview },
  ],
};
