import { lazy } from 'react';
import type { Contributions } from '../../app/registry.ts';

const Body = lazy(() => import('./differences.tsx').then((module) => ({ default: module.Differences })));

export const contributions: Contributions = { inspectorSections: [{ id: 'rendering', order: 40, Body }] };
