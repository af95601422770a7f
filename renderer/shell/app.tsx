import { Overlays } from './overlays.tsx';
import { ScreenHost } from './screen-host.tsx';
import { Sidebar } from './sidebar.tsx';

export function App() {
  return (
    <div className="app">
      <div className="workbench">
        <Sidebar />
        <main className="stage">
          <div className="screen">
            <ScreenHost />
          </div>
        </main>
      </div>
      <Overlays />
    </div>
  );
}
