import { clsx } from 'clsx';

import type { SampledTexture } from '../../api/details.ts';
import type { TextureInfo } from '../../api/textures.ts';
import { Choice } from '../common/controls.tsx';
import { formatBytes, plural } from '../common/format.ts';
import { Counted, Empty } from '../common/notes.tsx';
import { VirtualList } from '../common/virtual-list.tsx';
import { useCapture } from '../store/capture.ts';
import { setLayout, useLayout } from '../store/layout.ts';
import { useDrawAnswer } from '../store/use-answer.ts';
import { TextureView } from './texture-view.tsx';
import { Thumbnail } from './thumbnail.tsx';

interface Item {
  readonly info: TextureInfo;
  readonly binding?: SampledTexture;
}

const ITEM_HEIGHT = 50;

export function TexturesPanel() {
  const all = useCapture('textures');
  const chosenId = useLayout((layout) => layout.texture);
  const details = useDrawAnswer('details', {});
  const chosenScope = useLayout((layout) => layout.textureScope);

  const bound = (details.value?.textures ?? []).flatMap((binding): Item[] =>
    all.filter(({ id }) => id === binding.texture).map((info) => ({ info, binding })),
  );
  const scope = chosenScope ?? (details.value && bound.length === 0 ? 'frame' : 'draw');
  const items = scope === 'draw' ? bound : all.map((info): Item => ({ info }));
  const row = Math.max(
    0,
    items.findIndex(({ info }) => info.id === chosenId),
  );
  const selected = items.at(row);
  const bytes = [...new Set(items.map(({ info }) => info))].reduce((sum, info) => sum + info.bytes, 0);

  return (
    <div className="textures">
      <div className="panel texture-list">
        <div className="toolbar">
          <Choice
            joined
            label="Scope"
            value={scope}
            onChange={(textureScope) => setLayout({ textureScope })}
            options={[
              { value: 'draw', label: 'This draw' },
              { value: 'frame', label: 'Whole frame' },
            ]}
          />
        </div>
        <VirtualList label="Textures" count={items.length} rowHeight={ITEM_HEIGHT} reveal={{ row, key: chosenId }}>
          {(rows) => rows.map((i) => <TextureItem key={i} {...items[i]} selected={i === row} />)}
        </VirtualList>
        <div className="row texture-total" title={plural(items.length, 'texture')}>
          <Counted>{formatBytes(bytes)}</Counted>
        </div>
      </div>
      <div className="panel">
        {selected ? (
          <TextureView {...selected} />
        ) : (
          details.value && (
            <Empty>
              This {scope} {scope === 'draw' ? 'samples' : 'uses'} no texture.
            </Empty>
          )
        )}
      </div>
    </div>
  );
}

function TextureItem({ info, binding, selected }: Item & { readonly selected: boolean }) {
  const [{ width, height }] = info.levels;
  return (
    <button
      className={clsx('plain texture-item', { selected })}
      style={{ height: ITEM_HEIGHT }}
      title={`${info.name}\n${info.description}`}
      aria-current={selected}
      onClick={() => setLayout({ texture: info.id, textureScope: binding ? 'draw' : 'frame' })}
    >
      <Thumbnail texture={info.id} />
      <span className="grow">
        <span className="clip">{binding?.sampler ?? info.name}</span>
        <span className="clip dim">{binding ? info.name : `${width}×${height} · ${formatBytes(info.bytes)}`}</span>
      </span>
    </button>
  );
}
