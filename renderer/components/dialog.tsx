import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.tsx';

interface FrameProps {
  onClose(): void;
  width?: number;
  /** Work is under way that closing would cancel, so a stray click outside does not close it. */
  busy?: boolean;
  children?: ReactNode;
}

/** A modal box with no furniture. It must hold a `DialogTitle`. */
export function DialogFrame({ onClose, width = 440, busy, children }: FrameProps) {
  // Radix hands the focus back to a trigger, and these dialogs have none.
  const [opener] = useState(document.activeElement);
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="scrim" />
        <RadixDialog.Content
          className="dialog"
          style={{ width }}
          aria-describedby={undefined}
          onInteractOutside={(event) => busy && event.preventDefault()}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
        >
          {children}
        </RadixDialog.Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

export const DialogTitle = RadixDialog.Title;

interface DialogProps extends FrameProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, footer, children, ...frame }: DialogProps) {
  return (
    <DialogFrame {...frame}>
      <div className="dialog-header">
        <div className="grow stack tight">
          <DialogTitle className="dialog-title">{title}</DialogTitle>
          {description && <p className="muted wrap-anywhere">{description}</p>}
        </div>
      </div>
      <div className="dialog-body stack">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
      <IconButton label="Close" icon={X} size="compact" className="dialog-close" onClick={frame.onClose} />
    </DialogFrame>
  );
}
