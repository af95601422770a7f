import { CircleAlert, CircleCheck, LoaderCircle, X } from 'lucide-react';
import { dialogs } from '../app/dialogs.ts';
import { useStore } from '../app/store.ts';
import { dismissToast, toasts } from '../app/toasts.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Boundary } from '../components/states.tsx';

const ICONS = {
  done: <CircleCheck className="toned tone-green" />,
  error: <CircleAlert className="toned tone-red" />,
  alert: <CircleAlert className="toned tone-amber" />,
  busy: <LoaderCircle className="spin muted" />,
};

export function Overlays() {
  return (
    <>
      {useStore(dialogs).map(({ id, node }) => (
        <Boundary key={id}>{node}</Boundary>
      ))}
      <section className="toasts" aria-label="Notifications" aria-live="polite">
        {useStore(toasts).map((shown) => (
          <div key={shown.message} className="toast">
            {ICONS[shown.kind ?? 'done']}
            <span className="grow">{shown.message}</span>
            {shown.action && (
              <Button
                size="compact"
                onClick={() => {
                  dismissToast(shown);
                  shown.action?.run();
                }}
              >
                {shown.action.label}
              </Button>
            )}
            <IconButton label="Dismiss" icon={X} size="compact" onClick={() => dismissToast(shown)} />
          </div>
        ))}
      </section>
    </>
  );
}
