// What the program tells the page: see view.rs.

/**
 * @typedef {{at: number, serial: number, block: number, run: ?number, token: ?number}} NodePath
 * @typedef {{page: number, left: number, top: number, right: number, bottom: number}} Area
 * @typedef {{kind: string, text: string, mathml: ?string}} Shown
 * @typedef {Shown & {spot: NodePath, places: Area[], certainty: ?number, choices: Shown[], link: ?string, braille: ?string,
 *   speech: ?string, style?: Record<string, boolean>, language?: ?string, picture?: string}} Token
 * @typedef {{words: string, certainty: number}} LayoutDoubt
 * @typedef {{spot: NodePath, source: string, tokens: Token[]}} Run
 * @typedef {{header: boolean, columns: number, rows: number}} Cell
 * @typedef {{spot: NodePath, kind: string, runs: Run[], groups: Block[][], places: Area[], level?: number, text?: ?string,
 *   picture?: string, cells?: Cell[][], rows?: {formula: Token, punctuation: string}[], series?: string[][][],
 *   doubt: ?LayoutDoubt}} Block
 * @typedef {{name: string, page: number, pages: number, label: string, hasPrint: boolean, blocks: Block[], left: number,
 *   queue: ({at: number, which: number} | {page: number})[], canUndo: boolean, canRedo: boolean,
 *   facts: Record<string, ?string>, doubt: ?LayoutDoubt, focus?: ?NodePath, said?: string}} View
 * @typedef {{mathml?: string, speech: string, braille: string, name?: string}} Forms
 * @typedef {{text: string, mathml: string, speech: string, certainty: number}} Candidate
 * @typedef {{cluster: number, character: string, face: string, text: string, count: number, certainty: number,
 *   confirmed: boolean}} Cluster
 */

/**
 * Something that can be chosen: a block, an empty run, a word or a formula.
 * @typedef {{element: HTMLElement, spot: NodePath, block: Block, run?: Run, token?: Token, places: Area[]}} Stop
 * @typedef {{label: string | Node[], key?: string, run: () => unknown, chief?: boolean, disabled?: boolean}} Action
 */

export {};
