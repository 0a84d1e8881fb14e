import { createContext, use, useState, type ReactNode } from 'react';

type Draw = (close: () => void) => ReactNode;

const OpenDialogContext = createContext<(draw: Draw) => void>(() => {});

/** Opens a dialog that outlives its opener, such as a card that leaves the inbox when a colleague decides it. */
export const useOpenDialog = (): ((draw: Draw) => void) => use(OpenDialogContext);

export function DialogHost({ children }: { children: ReactNode }): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>(null);
  const [open] = useState(() => (draw: Draw) => setDialog(draw(() => setDialog(null))));
  return (
    <OpenDialogContext value={open}>
      {children}
      {dialog}
    </OpenDialogContext>
  );
}
