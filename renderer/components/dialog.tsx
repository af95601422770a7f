import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { openDialog } from '../app/dialogs.ts';
import { Button, IconButton } from './button.tsx';
import { Field, Input } from './fields.tsx';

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

/** Asks before something that cannot be undone. `action` labels the button that goes ahead. */
export function confirm(question: { title: string; message: string; action: string }): Promise<boolean> {
  return new Promise((resolve) => {
    openDialog((close) => {
      const answer = (yes: boolean) => () => {
        close();
        resolve(yes);
      };
      const footer = (
        <>
          <Button onClick={answer(false)}>Cancel</Button>
          <Button variant="danger" onClick={answer(true)}>
            {question.action}
          </Button>
        </>
      );
      return (
        <Dialog
          title={question.title}
          description={question.message}
          onClose={answer(false)}
          footer={footer}
        />
      );
    });
  });
}

interface TextQuestion {
  title: string;
  label: string;
  action: string;
  initial?: string;
  hint?: string;
}

function TextDialog({ question, answer }: { question: TextQuestion; answer(text: string | null): void }) {
  const [text, setText] = useState(question.initial ?? '');
  const footer = (
    <>
      <Button onClick={() => answer(null)}>Cancel</Button>
      <Button variant="primary" type="submit" form="text-question" disabled={!text.trim()}>
        {question.action}
      </Button>
    </>
  );
  return (
    <Dialog title={question.title} onClose={() => answer(null)} footer={footer}>
      <form
        id="text-question"
        onSubmit={(event) => {
          event.preventDefault();
          answer(text.trim());
        }}
      >
        <Field label={question.label} hint={question.hint}>
          <Input value={text} onChange={(event) => setText(event.target.value)} />
        </Field>
      </form>
    </Dialog>
  );
}

/** Asks for one line of text. Answers null when cancelled. */
export function askText(question: TextQuestion): Promise<string | null> {
  return new Promise((resolve) => {
    openDialog((close) => (
      <TextDialog
        question={question}
        answer={(text) => {
          close();
          resolve(text);
        }}
      />
    ));
  });
}
