import { create } from 'zustand';

export interface Layout {
  readonly workspace: 'debug' | 'whatIf';
  readonly left: 'draws' | 'problems';
  readonly centre: 'target' | 'textures' | 'geometry' | 'match';
  readonly right: 'draw' | 'state' | 'uniforms';
  /** The `TextureInfo.id` that the textures panel shows, if its list has it. */
  readonly texture?: number;
  /** Until the user chooses: the draw's textures if it has any, else the frame's. */
  readonly textureScope?: 'draw' | 'frame';
}

export const useLayout = create<Layout>(() => ({ workspace: 'debug', left: 'draws', centre: 'target', right: 'draw' }));

export const setLayout: (change: Partial<Layout>) => void = useLayout.setState;
