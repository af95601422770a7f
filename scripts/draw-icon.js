// Renders resources/icon.svg as the PNG from which electron-builder makes each system's icons.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser } from '../dist/node/find-browser.js';
import { root } from './lib/programs.js';

const browser = await chromium.launch({ executablePath: findBrowser() ?? undefined });
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } });
await page.setContent(`<body style="margin:0">${readFileSync(join(root, 'resources/icon.svg'), 'utf8')}`);
await page.screenshot({ path: join(root, 'resources/icon.png'), omitBackground: true });
await browser.close();
