import './app/no-eval.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/display.css';
import './styles/overlays.css';
import './styles/charts.css';
import './styles/shell.css';
import './styles/start.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './app/queries.ts';
import { type Contributions, register, type Screen } from './app/registry.ts';
import { startSync } from './app/sync.ts';
import { Boundary } from './components/states.tsx';
import { App } from './shell/app.tsx';
import { listenForCommands } from './shell/shortcuts.ts';

register(
  Object.values(import.meta.glob<Screen>('./features/*/screen.tsx', { eager: true, import: 'screen' })),
  Object.values(
    import.meta.glob<Contributions>('./features/*/contributions.tsx', {
      eager: true,
      import: 'contributions',
    }),
  ),
);
startSync();
listenForCommands();

createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queryClient}>
    <Boundary>
      <App />
    </Boundary>
  </QueryClientProvider>,
);
