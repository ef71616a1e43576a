import { FolderOpen } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { open } from '../store/opening.ts';

export function OpenButton({ children }: { readonly children: ReactNode }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => picker.current?.click()}>
        <FolderOpen size={14} />
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        aria-label="Capture file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.item(0);
          if (file) void open(file);
          // Otherwise choosing the same file again, perhaps recorded anew, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
