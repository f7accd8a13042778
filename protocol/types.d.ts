// Generated from schema.json by `python3 check.py --fix`.

/**
 * Veilroll protocol 1. Requests and answers are listed by `type`.
 */
export interface Protocol {
  hello: Hello;
  welcome: Welcome;
  error: Error;
  push:
    | CheckPush
    | PostPush
    | CharacterPush
    | MemberPush
    | PreparedPush
    | ProposalPush
    | FactPush
    | NoticePush
    | Removed
    | RollTablePush
    | ExplorationPush
    | WorldClock
    | InfoPush
    | DayPush
    | StatePush
    | Steward
    | Initiative
    | Card
    | ActorChange;
  requests: {
    invite: Invite;
    revoke: Revoke;
    rename_member: RenameMember;
    sign_out: SignOut;
    pair: Pair;
    put_character: PutCharacter;
    edit_character: EditCharacter;
    sync_actor: SyncActor;
    delete_character: DeleteCharacter;
    derive: Derive;
    put_modifier: PutModifier;
    delete_modifier: DeleteModifier;
    call: Call;
    preview: Preview;
    odds: Odds;
    put_prepared: PutPrepared;
    mark_prepared: MarkPrepared;
    arrange_prepared: ArrangePrepared;
    delete_prepared: DeletePrepared;
    fire: Fire;
    put_roll_table: PutRollTable;
    preview_roll_table: PreviewRollTable;
    delete_roll_table: DeleteRollTable;
    enter: Enter;
    pass_turns: PassTurns;
    take_back_turns: TakeBackTurns;
    put_timer: PutTimer;
    delete_timer: DeleteTimer;
    export_adventure: ExportAdventure;
    import_adventure: ImportAdventure;
    preview_adventure: PreviewAdventure;
    read_stat_block: ReadStatBlock;
    roll: Roll;
    repeat: Repeat;
    cancel: Cancel;
    disclose: Disclose;
    confirm: Confirm;
    follow: Follow;
    void: Void;
    apply: Apply;
    pick: Pick;
    look: Look;
    post: SendPost;
    read_post: ReadPost;
    history: History;
    export: Export;
    propose: Propose;
    allow: Allow;
    decline: Decline;
    dismiss: Dismiss;
    put_fact: PutFact;
    tell_fact: TellFact;
    untell_fact: UntellFact;
    delete_fact: DeleteFact;
    begin_attunement: BeginAttunement;
    pass_days: PassDays;
    world_time: WorldTime;
    configure: Configure;
    put_pack: PutPack;
    preview_pack: PreviewPack;
    get_pack: GetPack;
    delete_pack: DeletePack;
    card_posted: CardPosted;
    actor_changed: ActorChanged;
    dismiss_notice: DismissNotice;
    list_tables: ListTables;
    open_table: OpenTable;
    rename_table: RenameTable;
    delete_table: DeleteTable;
    back_up: BackUp;
    restore: Restore;
    install_module: InstallModule;
    open_demo: OpenDemo;
    quit: Quit;
  };
  answers: {
    invite: Invited;
    revoke: Ok;
    rename_member: Ok;
    sign_out: Ok;
    pair: Pairing;
    put_character: Ok;
    edit_character: Ok;
    sync_actor: Ok;
    delete_character: Ok;
    derive: Derivation;
    put_modifier: Ok;
    delete_modifier: Ok;
    call: Called;
    preview: Previewed;
    odds: Chances;
    put_prepared: Made;
    mark_prepared: Ok;
    arrange_prepared: Ok;
    delete_prepared: Ok;
    fire: Called;
    put_roll_table: RollTableOdds;
    preview_roll_table: RollTableOdds;
    delete_roll_table: Ok;
    enter: Ok;
    pass_turns: Ok;
    take_back_turns: Adjusted;
    put_timer: Made;
    delete_timer: Ok;
    export_adventure: Exported;
    import_adventure: Imported;
    preview_adventure: Imported;
    read_stat_block: Monster;
    roll: Ok;
    repeat: Called;
    cancel: Ok;
    disclose: Ok;
    confirm: Ok;
    follow: Ok;
    void: Adjusted;
    apply: Adjusted;
    pick: Ok;
    look: Page;
    post: Made;
    read_post: PostReading;
    history: Page;
    export: Exported;
    propose: Made;
    allow: Called;
    decline: Ok;
    dismiss: Ok;
    put_fact: Ok;
    tell_fact: Ok;
    untell_fact: Ok;
    delete_fact: Ok;
    begin_attunement: Ok;
    pass_days: Ok;
    world_time: Ok;
    configure: Ok;
    put_pack: Made;
    preview_pack: PackSample;
    get_pack: PackText;
    delete_pack: Ok;
    card_posted: Ok;
    actor_changed: Ok;
    dismiss_notice: Ok;
    list_tables: Overview;
    open_table: Pairing;
    rename_table: Overview;
    delete_table: Overview;
    back_up: Overview;
    restore: Overview;
    install_module: Overview;
    open_demo: Demo;
    quit: Ok;
  };
}
export interface Hello {
  type: "hello";
  protocol: number;
  /**
   * @default null
   */
  token?: string | null;
  /**
   * @default null
   */
  code?: string | null;
  /**
   * @default false
   */
  exchange?: boolean;
  /**
   * @default null
   */
  as?: string | null;
  /**
   * @default null
   */
  name?: string | null;
  /**
   * @default false
   */
  foundry?: boolean;
  /**
   * @default false
   */
  host?: boolean;
}
export interface Welcome {
  type: "welcome";
  role: "gm" | "player" | "host";
  user: string;
  version: string;
  command_pattern: string;
  state: State;
  /**
   * @default null
   */
  table?: string | null;
  /**
   * @default null
   */
  token?: string | null;
}
/**
 * All but history. A player gets the first three lists, and only their own share.
 */
export interface State {
  characters: (OwnCharacter | GmCharacter)[];
  waiting: (BlindCheck | NarrativeCheck | TotalCheck | OpenCheck | Check)[];
  proposals: Proposal[];
  /**
   * @default []
   */
  members?: Member[];
  /**
   * @default []
   */
  prepared?: Prepared[];
  /**
   * @default []
   */
  facts?: Remembered[];
  /**
   * @default []
   */
  notices?: Notice[];
  /**
   * @default null
   */
  info?: TableInfo | null;
  /**
   * @default null
   */
  day?: number | null;
  /**
   * @default []
   */
  roll_tables?: RollTableText[];
  /**
   * @default null
   */
  exploration?: Exploration | null;
}
export interface OwnCharacter {
  view: "own";
  id: string;
  name: string;
  sheet: Sheet;
  derived: Derived[];
  modifiers: LastingModifier[];
  /**
   * @default {}
   */
  scopes?: {
    [k: string]: string;
  };
  /**
   * @default {}
   */
  primes?: {
    [k: string]: boolean;
  };
  /**
   * @default []
   */
  told?: Derived[];
  /**
   * @default false
   */
  offstage?: boolean;
  /**
   * @default []
   */
  tries?: Try[];
  /**
   * @default []
   */
  form?: Field[];
}
/**
 * Its maps have no limit of their own, since two layers together may be twice a request's.
 */
export interface Sheet {
  /**
   * Class
   *
   * @default null
   */
  class?: string | null;
  /**
   * Level
   *
   * @default null
   */
  level?: number | null;
  /**
   * Hit dice (monsters)
   *
   * @default null
   */
  hit_dice?: number | null;
  /**
   * Hit points
   *
   * @default null
   */
  hit_points?: number | null;
  /**
   * Most hit points
   *
   * @default null
   */
  max_hit_points?: number | null;
  /**
   * Initiative bonus
   *
   * @default null
   */
  initiative?: number | null;
  /**
   * Attacks (monsters)
   *
   * @default null
   */
  attacks?: string | null;
  /**
   * Scores
   *
   * @default {}
   */
  scores?: {
    cha?: number;
    con?: number;
    dex?: number;
    int?: number;
    ma?: number;
    str?: number;
    wis?: number;
  };
  /**
   * Weapons
   *
   * @default {}
   */
  weapons?: {
    [k: string]: Weapon;
  };
  /**
   * Primes
   *
   * @default null
   */
  primes?: ("cha" | "con" | "dex" | "int" | "mental" | "physical" | "str" | "wis")[] | null;
  /**
   * Further abilities
   *
   * @default {}
   */
  abilities?: {
    [k: string]: "cha" | "con" | "dex" | "int" | "str" | "wis";
  };
  /**
   * Saving throw
   *
   * @default null
   */
  saving_throw?: number | null;
  /**
   * Attack bonus
   *
   * @default null
   */
  attack_bonus?: number | null;
  /**
   * Armour class (ascending)
   *
   * @default null
   */
  armour_class?: number | null;
  /**
   * Hit die (sides)
   *
   * @default null
   */
  hit_die?: number | null;
  /**
   * Pounds carried
   *
   * @default null
   */
  carried?: number | null;
  /**
   * Armour
   *
   * @default null
   */
  armour?: "banded" | "chain" | "leather" | "none" | "plate" | "ring" | null;
  /**
   * Shield
   *
   * @default null
   */
  shield?: "large" | "none" | "small" | null;
  /**
   * Defence
   *
   * @default null
   */
  defence?: number | null;
  /**
   * Protection
   *
   * @default null
   */
  protection?: number | null;
  /**
   * Saves
   *
   * @default {}
   */
  saves?: {
    disbelieve_illusion?: number;
    luck?: number;
    magic?: number;
    mental?: number;
    normal?: number;
  };
  /**
   * Chances
   *
   * @default {}
   */
  chances?: {
    attune?: number;
    bend_bars?: number;
    remember?: number;
    service?: number;
    strike?: number;
  };
  /**
   * Skills and lore
   *
   * @default {}
   */
  skills?: {
    [k: string]: number;
  };
  /**
   * Spells
   *
   * @default {}
   */
  spells?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  numbers?: {
    [k: string]: number;
  };
}
export interface Weapon {
  /**
   * Damage
   *
   * @default null
   */
  damage?: string | null;
  /**
   * To hit
   *
   * @default null
   */
  bonus?: number | null;
  /**
   * Strike chance
   *
   * @default null
   */
  strike_chance?: number | null;
  /**
   * Style
   *
   * @default "melee"
   */
  style?: "melee" | "missile";
}
export interface Derived {
  label: string;
  value: string;
}
/**
 * It applies to a character's checks until it is removed or runs out.
 */
export interface LastingModifier {
  name: string;
  value: number;
  /**
   * @maxItems 100
   * @default []
   */
  kinds?: string[];
  /**
   * @default false
   */
  secret?: boolean;
  /**
   * @default null
   */
  turns?: number | null;
  /**
   * @default null
   */
  check_id?: string | null;
}
/**
 * A kind, with each value that a player may give one of its terms. It depends on no secret.
 */
export interface Try {
  kind: string;
  title: string;
  /**
   * @default ""
   */
  term?: string;
  /**
   * @default []
   */
  values?: string[];
  /**
   * @default {}
   */
  labels?: {
    [k: string]: string;
  };
  /**
   * @default ""
   */
  listed_in?: string;
}
/**
 * One control of a form. `fields.form` explains the flags.
 */
export interface Field {
  widget:
    | "character"
    | "characters"
    | "choice"
    | "choices"
    | "group"
    | "map"
    | "number"
    | "per_character"
    | "slider"
    | "switch"
    | "text"
    | "weapon";
  /**
   * @default ""
   */
  name?: string;
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default false
   */
  required?: boolean;
  /**
   * @default null
   */
  default?: number | boolean | string | null;
  /**
   * @default []
   */
  choices?: Choice[];
  /**
   * @default null
   */
  of?: Field | null;
  /**
   * @default []
   */
  parts?: Field[];
  /**
   * @default false
   */
  secret?: boolean;
  /**
   * @default false
   */
  lead?: boolean;
  /**
   * @default false
   */
  folded?: boolean;
  /**
   * @default false
   */
  once?: boolean;
  /**
   * @default false
   */
  personal?: boolean;
  /**
   * @default false
   */
  subject?: boolean;
  /**
   * @default null
   */
  suggest?: string | null;
  /**
   * @default null
   */
  rule_set?: string | null;
  /**
   * @default {}
   */
  marks?: {
    [k: string]: "conceal" | "search";
  };
}
/**
 * A value as it is sent, with its words on the screen.
 */
export interface Choice {
  value: string;
  label: string;
  /**
   * @default []
   */
  also?: string[];
  /**
   * @default null
   */
  mark?: "conceal" | "search" | null;
}
export interface GmCharacter {
  view: "gm";
  id: string;
  name: string;
  owners: string[];
  entered: Sheet;
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default []
   */
  told?: Derived[];
  /**
   * @default null
   */
  synced?: Sheet | null;
  /**
   * @default []
   */
  unread?: string[];
  /**
   * @default false
   */
  offstage?: boolean;
  /**
   * @default []
   */
  modifiers?: LastingModifier[];
}
/**
 * Also what a player gets of a check at any level until it is rolled.
 */
export interface BlindCheck {
  view: "blind";
  id: string;
  group_id: string;
  at: number;
  name: string;
  label: string;
  status: "cancelled" | "rolled" | "void" | "waiting";
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default false
   */
  can_roll?: boolean;
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default null
   */
  prime?: boolean | null;
}
export interface NarrativeCheck {
  view: "narrative";
  id: string;
  group_id: string;
  at: number;
  name: string;
  label: string;
  status: "cancelled" | "rolled" | "void" | "waiting";
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default false
   */
  can_roll?: boolean;
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default null
   */
  prime?: boolean | null;
  narration: string;
}
export interface TotalCheck {
  view: "total";
  id: string;
  group_id: string;
  at: number;
  name: string;
  label: string;
  status: "cancelled" | "rolled" | "void" | "waiting";
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default false
   */
  can_roll?: boolean;
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default null
   */
  prime?: boolean | null;
  narration: string;
  /**
   * @default []
   */
  dice?: number[];
  /**
   * @default null
   */
  sides?: number | null;
  /**
   * @default false
   */
  by_hand?: boolean;
  /**
   * @default false
   */
  from_post?: boolean;
  /**
   * @default null
   */
  total?: number | null;
  /**
   * @default []
   */
  row?: RowScore[];
  /**
   * @default null
   */
  start?: number | null;
  /**
   * @default false
   */
  can_pick?: boolean;
}
export interface RowScore {
  score: number;
  modifier: number;
}
export interface OpenCheck {
  view: "open";
  id: string;
  group_id: string;
  at: number;
  name: string;
  label: string;
  status: "cancelled" | "rolled" | "void" | "waiting";
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default false
   */
  can_roll?: boolean;
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default null
   */
  prime?: boolean | null;
  narration: string;
  /**
   * @default []
   */
  dice?: number[];
  /**
   * @default null
   */
  sides?: number | null;
  /**
   * @default false
   */
  by_hand?: boolean;
  /**
   * @default false
   */
  from_post?: boolean;
  /**
   * @default null
   */
  total?: number | null;
  /**
   * @default []
   */
  row?: RowScore[];
  /**
   * @default null
   */
  start?: number | null;
  /**
   * @default false
   */
  can_pick?: boolean;
  outcome: string;
  /**
   * @default ""
   */
  outcome_label?: string;
  /**
   * @default null
   */
  target?: number | null;
  /**
   * @default null
   */
  damage?: number | null;
  /**
   * @default []
   */
  working?: Line[];
}
/**
 * One line of the working.
 */
export interface Line {
  label: string;
  value: number;
  /**
   * @default "add"
   */
  style?: "add" | "plain" | "sum";
  /**
   * @default false
   */
  secret?: boolean;
  /**
   * @default ""
   */
  cover?: string;
}
/**
 * All there is to show of a check, which only a GM is sent.
 */
export interface Check {
  view: "gm";
  id: string;
  group_id: string;
  at: number;
  character_id: string;
  name: string;
  label: string;
  status: "cancelled" | "rolled" | "void" | "waiting";
  disclosure: "blind" | "narrative" | "open" | "secret" | "total";
  audience: "owners" | "table";
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default ""
   */
  portrait?: string;
  /**
   * @default ""
   */
  about?: string;
  /**
   * @default ""
   */
  note?: string;
  /**
   * @default {}
   */
  written?: {
    [k: string]: string;
  };
  /**
   * @default []
   */
  remarks?: string[];
  /**
   * @default []
   */
  sheet_changes?: string[];
  /**
   * @default []
   */
  unread?: string[];
  /**
   * @default null
   */
  prime?: boolean | null;
  /**
   * @default null
   */
  opponent?: Opponent | null;
  /**
   * @default ""
   */
  weapon?: string;
  /**
   * @default false
   */
  dice_fixed?: boolean;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default ""
   */
  outcome_label?: string;
  /**
   * @default null
   */
  tone?: "awful" | "bad" | "good" | "great" | "mixed" | "poor" | null;
  /**
   * @default ""
   */
  narration?: string;
  /**
   * @default []
   */
  dice?: number[];
  /**
   * @default null
   */
  sides?: number | null;
  /**
   * @default false
   */
  by_hand?: boolean;
  /**
   * @default false
   */
  from_post?: boolean;
  /**
   * @default false
   */
  decided?: boolean;
  /**
   * @default null
   */
  total?: number | null;
  /**
   * @default null
   */
  target?: number | null;
  /**
   * @default null
   */
  damage?: number | null;
  /**
   * @default []
   */
  working?: Line[];
  /**
   * @default 0
   */
  own_dice?: number;
  /**
   * @default null
   */
  own_total?: number | null;
  /**
   * @default []
   */
  row?: RowScore[];
  /**
   * @default null
   */
  start?: number | null;
  /**
   * @default null
   */
  question?: string | null;
  /**
   * @default ""
   */
  if_confirmed?: string;
  /**
   * @default null
   */
  follow_up?: {
    kind: string;
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  hit_points_left?: number | null;
  /**
   * @default null
   */
  fallen?: {
    kind: string;
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  adjustment?: Adjustment | null;
  /**
   * @default null
   */
  reversal?: Adjustment | null;
  /**
   * @default false
   */
  pending?: boolean;
  /**
   * @default []
   */
  changes?: FactChange[];
  /**
   * @default null
   */
  search?: Search | null;
  /**
   * @default {}
   */
  then?: {
    [k: string]: Consequence;
  };
  /**
   * @default null
   */
  followed?: Followed | null;
  /**
   * @default null
   */
  held?: Consequence | null;
}
export interface Opponent {
  character_id: string;
  name: string;
}
export interface Adjustment {
  character_id: string;
  /**
   * @default 0
   */
  hit_points?: number;
  /**
   * @default 0
   */
  max_hit_points?: number;
  /**
   * @default 0
   */
  con?: number;
  /**
   * @default {}
   */
  scores?: {
    cha?: number | null;
    con?: number | null;
    dex?: number | null;
    int?: number | null;
    ma?: number | null;
    str?: number | null;
    wis?: number | null;
  };
}
export interface FactChange {
  key: string;
  /**
   * @default null
   */
  before?: {
    fact: string;
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  after?: {
    fact: string;
    [k: string]: unknown;
  } | null;
}
/**
 * The only two things that its player can read.
 */
export interface Search {
  /**
   * @default ""
   */
  finds?: string;
  /**
   * @default ""
   */
  nothing?: string;
}
/**
 * What follows one outcome. A part that cannot happen is skipped.
 */
export interface Consequence {
  /**
   * @default ""
   */
  whisper?: string;
  /**
   * @default ""
   */
  damage?: string;
  /**
   * @default null
   */
  modifier?: Affliction | null;
  /**
   * @default ""
   */
  fire?: string;
}
export interface Affliction {
  name: string;
  value: number;
  /**
   * @maxItems 100
   * @default []
   */
  kinds?: string[];
  /**
   * @default true
   */
  secret?: boolean;
  /**
   * @default null
   */
  turns?: number | null;
  /**
   * @default null
   */
  check_id?: string | null;
}
/**
 * What came of a check's consequences, beside its `damage`.
 */
export interface Followed {
  /**
   * @default ""
   */
  whisper?: string;
  /**
   * @default []
   */
  modifiers?: LastingModifier[];
  /**
   * @default []
   */
  replaced?: LastingModifier[];
  /**
   * @default []
   */
  checks?: string[];
  /**
   * @default ""
   */
  offer?: string;
}
export interface Proposal {
  id: string;
  at: number;
  user: string;
  character_id: string;
  name: string;
  text: string;
  /**
   * @default null
   */
  reply?: string | null;
  /**
   * @default null
   */
  terms?: {
    kind: string;
    [k: string]: unknown;
  } | null;
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default null
   */
  search?: Searching | null;
}
/**
 * Where a player's search was made, and what `allow` would roll it against.
 */
export interface Searching {
  folder: string;
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default null
   */
  prepared_id?: string | null;
  /**
   * @default false
   */
  edited?: boolean;
}
export interface Member {
  id: string;
  user: string;
  role: "gm" | "player";
  name: string;
  /**
   * @default false
   */
  revoked?: boolean;
}
export interface Prepared {
  id: string;
  name: string;
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default ""
   */
  note?: string;
  /**
   * @default {}
   */
  narration?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default "table"
   */
  audience?: "owners" | "table";
  /**
   * @default false
   */
  ask?: boolean;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default null
   */
  search?: Search | null;
  /**
   * @default {}
   */
  then?: {
    [k: string]: Consequence;
  };
  /**
   * @default ""
   */
  folder?: string;
  /**
   * @default null
   */
  every?: number | null;
  /**
   * @default 0
   */
  order?: number;
  /**
   * @default false
   */
  used?: boolean;
}
export interface Remembered {
  id: string;
  fact: {
    fact: string;
    [k: string]: unknown;
  };
  text: string;
  /**
   * @default null
   */
  due?: {
    kind: string;
    [k: string]: unknown;
  } | null;
  /**
   * @default null
   */
  for_owners?: Derived | null;
}
/**
 * Something that went wrong out of sight. It stays until a GM dismisses it.
 */
export interface Notice {
  id: string;
  text: string;
}
export interface TableInfo {
  settings: {
    rule_sets: string[];
    disclosure: "secret" | "blind" | "narrative" | "total" | "open";
    initiative_die: number;
    wording: {
      [k: string]: {
        [k: string]: string;
      };
    };
    [k: string]: unknown;
  };
  catalogue: Catalogue;
  /**
   * @default false
   */
  undecided?: boolean;
}
/**
 * The forms of one table, from which the panel is drawn with no rule of its own.
 */
export interface Catalogue {
  kinds: KindForm[];
  sheet: Field[];
  settings: Field[];
  facts: FactForm[];
  games: GameForm[];
}
/**
 * All that the panel knows of a kind that is on. For GMs alone.
 */
export interface KindForm {
  kind: string;
  title: string;
  fields: Field[];
  outcomes: OutcomeChoice[];
  narration: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  rule_set?: string | null;
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default true
   */
  modifiable?: boolean;
  /**
   * @default false
   */
  for_no_one?: boolean;
  /**
   * @default []
   */
  also?: string[];
  /**
   * @default null
   */
  mark?: "conceal" | "search" | null;
  /**
   * @default {}
   */
  samples?: {
    [k: string]: unknown;
  };
  /**
   * @default {}
   */
  worded?: {
    [k: string]: string;
  };
}
export interface OutcomeChoice {
  value: string;
  label: string;
  tone: "awful" | "bad" | "good" | "great" | "mixed" | "poor";
}
export interface FactForm {
  fact: string;
  title: string;
  fields: Field[];
}
/**
 * A rule set, whether it is on or off.
 */
export interface GameForm {
  id: string;
  title: string;
  /**
   * @default ""
   */
  about?: string;
  /**
   * @default false
   */
  pack?: boolean;
  /**
   * @default false
   */
  own?: boolean;
}
export interface RollTableText {
  id: string;
  name: string;
  text: string;
}
/**
 * Where and when the party is.
 */
export interface Exploration {
  /**
   * @default 0
   */
  turn?: number;
  /**
   * @default 0
   */
  played?: number;
  /**
   * @default 0
   */
  last_move?: number;
  /**
   * @default ""
   */
  folder?: string;
  /**
   * @default {}
   */
  apart?: {
    [k: string]: string;
  };
  /**
   * @default []
   */
  timers?: TimerLeft[];
  /**
   * @default false
   */
  self_serve?: boolean;
}
export interface TimerLeft {
  id: string;
  name: string;
  turns: number;
  left: number;
}
export interface Error {
  type: "error";
  id: string | null;
  code:
    | "forbidden"
    | "incomplete_sheet"
    | "internal"
    | "invalid"
    | "limit"
    | "malformed"
    | "not_found"
    | "protocol"
    | "rate_limit"
    | "refused"
    | "storage"
    | "unauthorized";
  message: string;
  /**
   * @default null
   */
  field?: string | null;
  /**
   * @default null
   */
  span?: [number, number] | null;
  /**
   * @default []
   */
  unable?: string[];
}
export interface CheckPush {
  type: "check";
  check: BlindCheck | NarrativeCheck | TotalCheck | OpenCheck | Check;
}
export interface PostPush {
  type: "post";
  post: Post;
}
export interface Post {
  view: "post";
  id: string;
  at: number;
  user: string;
  role: "gm" | "player";
  name: string;
  audience: "gm" | "table";
  parts: (string | PostRoll)[];
  /**
   * @default false
   */
  private?: boolean;
  /**
   * @default []
   */
  to?: string[];
  /**
   * @default ""
   */
  character_id?: string;
  /**
   * @default {}
   */
  judged?: {
    [k: string]: string[];
  };
  /**
   * @default ""
   */
  character?: string;
  /**
   * @default ""
   */
  portrait?: string;
}
export interface PostRoll {
  text: string;
  dice: number[];
  sides: number[];
  total: number;
  working: string;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default false
   */
  initiative?: boolean;
}
export interface CharacterPush {
  type: "character";
  character: OwnCharacter | GmCharacter;
}
export interface MemberPush {
  type: "member";
  member: Member;
}
export interface PreparedPush {
  type: "prepared";
  prepared: Prepared;
}
export interface ProposalPush {
  type: "proposal";
  proposal: Proposal;
}
export interface FactPush {
  type: "fact";
  fact: Remembered;
}
export interface NoticePush {
  type: "notice";
  notice: Notice;
}
export interface Removed {
  type: "removed";
  what: "character" | "fact" | "notice" | "prepared" | "proposal" | "roll_table";
  removed_id: string;
}
export interface RollTablePush {
  type: "roll_table";
  roll_table: RollTableText;
}
export interface ExplorationPush {
  type: "exploration";
  exploration: Exploration;
}
/**
 * For the steward: turns have passed on the bridge, and Foundry's clock is to follow.
 */
export interface WorldClock {
  type: "world_clock";
  seconds: number;
  only_if: number;
}
export interface InfoPush {
  type: "info";
  info: TableInfo;
}
export interface DayPush {
  type: "day";
  day: number;
}
/**
 * Replaces a player's state when the characters that they own change.
 */
export interface StatePush {
  type: "state";
  state: State;
}
/**
 * This connection now syncs actors, relays and posts cards, until it closes.
 */
export interface Steward {
  type: "steward";
  badge: string;
}
/**
 * For the steward: an actor's initiative has been rolled, and belongs in the tracker.
 */
export interface Initiative {
  type: "initiative";
  character_id: string;
  group_id: string;
  total: number;
  /**
   * @default false
   */
  own?: boolean;
}
/**
 * A bystander's view for the steward to put in chat. It is resent until `card_posted`.
 */
export interface Card {
  type: "card";
  card_id: string;
  entry: BlindCheck | NarrativeCheck | TotalCheck | OpenCheck | Post;
  at: number;
  /**
   * @default null
   */
  speaker?: string | null;
}
/**
 * For the steward to make. It is resent until `actor_changed`, and only then is the same
 * character's next one sent. The maps are by a sheet's path, such as `scores.con`.
 */
export interface ActorChange {
  type: "actor_change";
  change_id: string;
  character_id: string;
  check_id: string;
  /**
   * @default false
   */
  undo?: boolean;
  /**
   * @default {}
   */
  add?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  put?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  only_if?: {
    [k: string]: number;
  };
}
export interface Invite {
  type: "invite";
  id: string;
  user: string;
  name: string;
  /**
   * @default "player"
   */
  role?: "gm" | "player";
}
/**
 * End every token of a user. A GM who names themselves keeps the one in use.
 */
export interface Revoke {
  type: "revoke";
  id: string;
  user: string;
  /**
   * @default null
   */
  role?: "gm" | "player" | null;
}
export interface RenameMember {
  type: "rename_member";
  id: string;
  user: string;
  name: string;
  /**
   * @default "player"
   */
  role?: "gm" | "player";
}
/**
 * End the token in use, and every connection that uses it.
 */
export interface SignOut {
  type: "sign_out";
  id: string;
}
export interface Pair {
  type: "pair";
  id: string;
}
export interface PutCharacter {
  type: "put_character";
  id: string;
  character: CharacterSheet;
}
export interface CharacterSheet {
  /**
   * Class
   *
   * @default null
   */
  class?: string | null;
  /**
   * Level
   *
   * @default null
   */
  level?: number | null;
  /**
   * Hit dice (monsters)
   *
   * @default null
   */
  hit_dice?: number | null;
  /**
   * Hit points
   *
   * @default null
   */
  hit_points?: number | null;
  /**
   * Most hit points
   *
   * @default null
   */
  max_hit_points?: number | null;
  /**
   * Initiative bonus
   *
   * @default null
   */
  initiative?: number | null;
  /**
   * Attacks (monsters)
   *
   * @default null
   */
  attacks?: string | null;
  /**
   * Scores
   *
   * @default {}
   */
  scores?: {
    cha?: number;
    con?: number;
    dex?: number;
    int?: number;
    ma?: number;
    str?: number;
    wis?: number;
  };
  /**
   * @default {}
   */
  weapons?: {
    [k: string]: Weapon;
  };
  /**
   * Primes
   *
   * @default null
   */
  primes?: ("cha" | "con" | "dex" | "int" | "mental" | "physical" | "str" | "wis")[] | null;
  /**
   * @default {}
   */
  abilities?: {
    [k: string]: "cha" | "con" | "dex" | "int" | "str" | "wis";
  };
  /**
   * Saving throw
   *
   * @default null
   */
  saving_throw?: number | null;
  /**
   * Attack bonus
   *
   * @default null
   */
  attack_bonus?: number | null;
  /**
   * Armour class (ascending)
   *
   * @default null
   */
  armour_class?: number | null;
  /**
   * Hit die (sides)
   *
   * @default null
   */
  hit_die?: number | null;
  /**
   * Pounds carried
   *
   * @default null
   */
  carried?: number | null;
  /**
   * Armour
   *
   * @default null
   */
  armour?: "banded" | "chain" | "leather" | "none" | "plate" | "ring" | null;
  /**
   * Shield
   *
   * @default null
   */
  shield?: "large" | "none" | "small" | null;
  /**
   * Defence
   *
   * @default null
   */
  defence?: number | null;
  /**
   * Protection
   *
   * @default null
   */
  protection?: number | null;
  /**
   * Saves
   *
   * @default {}
   */
  saves?: {
    disbelieve_illusion?: number;
    luck?: number;
    magic?: number;
    mental?: number;
    normal?: number;
  };
  /**
   * Chances
   *
   * @default {}
   */
  chances?: {
    attune?: number;
    bend_bars?: number;
    remember?: number;
    service?: number;
    strike?: number;
  };
  /**
   * @default {}
   */
  skills?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  spells?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  numbers?: {
    [k: string]: number;
  };
  id: string;
  name: string;
  /**
   * @default null
   */
  owners?: string[] | null;
  /**
   * @default null
   */
  portrait?: string | null;
}
/**
 * Change only what is named.
 */
export interface EditCharacter {
  type: "edit_character";
  id: string;
  character: string;
  /**
   * @default null
   */
  name?: string | null;
  /**
   * @default {}
   */
  owners?: {
    [k: string]: boolean;
  };
  /**
   * @default {}
   */
  sheet?: {
    [k: string]: unknown;
  };
}
/**
 * Set the numbers that come from Foundry, beneath those that `put_character` sets.
 */
export interface SyncActor {
  type: "sync_actor";
  id: string;
  character: CharacterSheet;
  /**
   * @default {}
   */
  unread?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  base?: string | null;
  /**
   * @default false
   */
  offstage?: boolean;
}
export interface DeleteCharacter {
  type: "delete_character";
  id: string;
  character: string;
}
export interface Derive {
  type: "derive";
  id: string;
  sheet: GivenSheet;
  /**
   * @default null
   */
  character?: string | null;
}
export interface GivenSheet {
  /**
   * Class
   *
   * @default null
   */
  class?: string | null;
  /**
   * Level
   *
   * @default null
   */
  level?: number | null;
  /**
   * Hit dice (monsters)
   *
   * @default null
   */
  hit_dice?: number | null;
  /**
   * Hit points
   *
   * @default null
   */
  hit_points?: number | null;
  /**
   * Most hit points
   *
   * @default null
   */
  max_hit_points?: number | null;
  /**
   * Initiative bonus
   *
   * @default null
   */
  initiative?: number | null;
  /**
   * Attacks (monsters)
   *
   * @default null
   */
  attacks?: string | null;
  /**
   * Scores
   *
   * @default {}
   */
  scores?: {
    cha?: number;
    con?: number;
    dex?: number;
    int?: number;
    ma?: number;
    str?: number;
    wis?: number;
  };
  /**
   * @default {}
   */
  weapons?: {
    [k: string]: Weapon;
  };
  /**
   * Primes
   *
   * @default null
   */
  primes?: ("cha" | "con" | "dex" | "int" | "mental" | "physical" | "str" | "wis")[] | null;
  /**
   * @default {}
   */
  abilities?: {
    [k: string]: "cha" | "con" | "dex" | "int" | "str" | "wis";
  };
  /**
   * Saving throw
   *
   * @default null
   */
  saving_throw?: number | null;
  /**
   * Attack bonus
   *
   * @default null
   */
  attack_bonus?: number | null;
  /**
   * Armour class (ascending)
   *
   * @default null
   */
  armour_class?: number | null;
  /**
   * Hit die (sides)
   *
   * @default null
   */
  hit_die?: number | null;
  /**
   * Pounds carried
   *
   * @default null
   */
  carried?: number | null;
  /**
   * Armour
   *
   * @default null
   */
  armour?: "banded" | "chain" | "leather" | "none" | "plate" | "ring" | null;
  /**
   * Shield
   *
   * @default null
   */
  shield?: "large" | "none" | "small" | null;
  /**
   * Defence
   *
   * @default null
   */
  defence?: number | null;
  /**
   * Protection
   *
   * @default null
   */
  protection?: number | null;
  /**
   * Saves
   *
   * @default {}
   */
  saves?: {
    disbelieve_illusion?: number;
    luck?: number;
    magic?: number;
    mental?: number;
    normal?: number;
  };
  /**
   * Chances
   *
   * @default {}
   */
  chances?: {
    attune?: number;
    bend_bars?: number;
    remember?: number;
    service?: number;
    strike?: number;
  };
  /**
   * @default {}
   */
  skills?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  spells?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  numbers?: {
    [k: string]: number;
  };
}
export interface PutModifier {
  type: "put_modifier";
  id: string;
  character: string;
  modifier: LastingModifier;
  /**
   * @default true
   */
  replace?: boolean;
  /**
   * @default false
   */
  percent?: boolean;
}
export interface DeleteModifier {
  type: "delete_modifier";
  id: string;
  character: string;
  name: string;
}
export interface Call {
  type: "call";
  id: string;
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default ""
   */
  note?: string;
  /**
   * @default {}
   */
  narration?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default "table"
   */
  audience?: "owners" | "table";
  /**
   * @default false
   */
  ask?: boolean;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default null
   */
  search?: Search | null;
  /**
   * @default {}
   */
  then?: {
    [k: string]: Consequence;
  };
  /**
   * @maxItems 100
   */
  characters: string[];
  /**
   * @default null
   */
  npc_disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default null
   */
  dice?: number[] | null;
  /**
   * @default null
   */
  post_id?: string | null;
  /**
   * @default null
   */
  proposal_id?: string | null;
  /**
   * @default null
   */
  prepared_id?: string | null;
  /**
   * @maxItems 100
   * @default []
   */
  in_sight?: string[];
}
export interface Preview {
  type: "preview";
  id: string;
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default ""
   */
  note?: string;
  /**
   * @default {}
   */
  narration?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default "table"
   */
  audience?: "owners" | "table";
  /**
   * @default false
   */
  ask?: boolean;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default null
   */
  search?: Search | null;
  /**
   * @default {}
   */
  then?: {
    [k: string]: Consequence;
  };
  /**
   * @maxItems 100
   */
  characters: string[];
  /**
   * @default null
   */
  npc_disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default null
   */
  dice?: number[] | null;
  /**
   * @default null
   */
  post_id?: string | null;
  /**
   * @default null
   */
  proposal_id?: string | null;
  /**
   * @default null
   */
  prepared_id?: string | null;
  /**
   * @maxItems 100
   * @default []
   */
  in_sight?: string[];
}
export interface Odds {
  type: "odds";
  id: string;
  /**
   * @maxItems 100
   */
  characters: string[];
  terms: {
    kind: string;
    [k: string]: unknown;
  };
}
export interface PutPrepared {
  type: "put_prepared";
  id: string;
  terms: {
    kind: string;
    [k: string]: unknown;
  };
  /**
   * @default ""
   */
  label?: string;
  /**
   * @default ""
   */
  note?: string;
  /**
   * @default {}
   */
  narration?: {
    [k: string]: string;
  };
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default "table"
   */
  audience?: "owners" | "table";
  /**
   * @default false
   */
  ask?: boolean;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default null
   */
  search?: Search | null;
  /**
   * @default {}
   */
  then?: {
    [k: string]: Consequence;
  };
  name: string;
  /**
   * @default null
   */
  prepared_id?: string | null;
  /**
   * @default null
   */
  folder?: string | null;
  /**
   * @default null
   */
  every?: number | null;
}
export interface MarkPrepared {
  type: "mark_prepared";
  id: string;
  /**
   * @maxItems 5000
   */
  prepared_ids: string[];
  used: boolean;
}
export interface ArrangePrepared {
  type: "arrange_prepared";
  id: string;
  /**
   * @maxItems 5000
   */
  prepared_ids: string[];
}
export interface DeletePrepared {
  type: "delete_prepared";
  id: string;
  prepared_id: string;
}
export interface Fire {
  type: "fire";
  id: string;
  prepared_id: string;
  /**
   * @maxItems 100
   */
  characters: string[];
  /**
   * @maxItems 100
   * @default []
   */
  after?: string[];
}
/**
 * It replaces the one of that name.
 */
export interface PutRollTable {
  type: "put_roll_table";
  id: string;
  name: string;
  text: string;
}
/**
 * Refused just as `put_roll_table` would be. It changes nothing.
 */
export interface PreviewRollTable {
  type: "preview_roll_table";
  id: string;
  name: string;
  text: string;
}
export interface DeleteRollTable {
  type: "delete_roll_table";
  id: string;
  name: string;
}
export interface Enter {
  type: "enter";
  id: string;
  folder: string;
  /**
   * @default null
   */
  characters?: string[] | null;
  /**
   * @default null
   */
  self_serve?: boolean | null;
}
export interface PassTurns {
  type: "pass_turns";
  id: string;
  turns: number;
}
/**
 * Undo the last move of the clock that played any turns, and all that they did.
 */
export interface TakeBackTurns {
  type: "take_back_turns";
  id: string;
  /**
   * @default null
   */
  played?: number | null;
}
export interface PutTimer {
  type: "put_timer";
  id: string;
  name: string;
  turns: number;
  /**
   * @default null
   */
  timer_id?: string | null;
}
export interface DeleteTimer {
  type: "delete_timer";
  id: string;
  timer_id: string;
}
export interface ExportAdventure {
  type: "export_adventure";
  id: string;
  /**
   * @default ""
   */
  folder?: string;
}
export interface ImportAdventure {
  type: "import_adventure";
  id: string;
  text: string;
}
/**
 * Answered just as `import_adventure` would be. It changes nothing.
 */
export interface PreviewAdventure {
  type: "preview_adventure";
  id: string;
  text: string;
}
export interface ReadStatBlock {
  type: "read_stat_block";
  id: string;
  text: string;
  /**
   * @default null
   */
  ascending?: boolean | null;
}
export interface Roll {
  type: "roll";
  id: string;
  check: string;
  /**
   * @default null
   */
  dice?: number[] | null;
  /**
   * @default null
   */
  outcome?: string | null;
}
/**
 * Make that check's call again, as it was first made, without those who are down.
 */
export interface Repeat {
  type: "repeat";
  id: string;
  check: string;
  /**
   * @maxItems 100
   * @default []
   */
  in_sight?: string[];
}
export interface Cancel {
  type: "cancel";
  id: string;
  check: string;
}
export interface Disclose {
  type: "disclose";
  id: string;
  check: string;
  disclosure: "blind" | "narrative" | "open" | "secret" | "total";
  /**
   * @default ""
   */
  narration?: string;
  /**
   * @default null
   */
  audience?: "owners" | "table" | null;
}
export interface Confirm {
  type: "confirm";
  id: string;
  check: string;
  confirmed: boolean;
  /**
   * @default ""
   */
  narration?: string;
}
/**
 * Carry out what a player's search has `held`.
 */
export interface Follow {
  type: "follow";
  id: string;
  check: string;
}
export interface Void {
  type: "void";
  id: string;
  check: string;
}
export interface Apply {
  type: "apply";
  id: string;
  check: string;
  /**
   * @default false
   */
  undo?: boolean;
}
export interface Pick {
  type: "pick";
  id: string;
  check: string;
  start: number;
}
export interface Look {
  type: "look";
  id: string;
  check: string;
  /**
   * @default false
   */
  call?: boolean;
  /**
   * @default "record"
   */
  scope?: "recap" | "record";
}
export interface SendPost {
  type: "post";
  id: string;
  text: string;
  /**
   * @default "table"
   */
  audience?: "gm" | "table";
  /**
   * @default null
   */
  speaker?: string | null;
  /**
   * @default null
   */
  to?: string[] | null;
}
export interface ReadPost {
  type: "read_post";
  id: string;
  post_id: string;
}
export interface History {
  type: "history";
  id: string;
  /**
   * @default null
   */
  before?: string | null;
  /**
   * @default 50
   */
  limit?: number;
  /**
   * @default false
   */
  posts?: boolean;
  /**
   * @default ""
   */
  search?: string;
  /**
   * @default null
   */
  character?: string | null;
  /**
   * @default null
   */
  kind?: string | null;
  /**
   * @default null
   */
  outcome?: string | null;
  /**
   * @default null
   */
  disclosure?: "blind" | "narrative" | "open" | "secret" | "total" | null;
  /**
   * @default null
   */
  status?: "cancelled" | "rolled" | "void" | "waiting" | null;
}
export interface Export {
  type: "export";
  id: string;
  format: "csv" | "markdown";
  /**
   * @default "recap"
   */
  scope?: "recap" | "record";
  /**
   * @default null
   */
  after?: string | null;
}
export interface Propose {
  type: "propose";
  id: string;
  character: string;
  /**
   * @default null
   */
  text?: string | null;
  /**
   * @default null
   */
  terms?: {
    kind: string;
    [k: string]: unknown;
  } | null;
}
/**
 * Roll a proposed search just as self-serve would have.
 */
export interface Allow {
  type: "allow";
  id: string;
  proposal_id: string;
}
export interface Decline {
  type: "decline";
  id: string;
  proposal_id: string;
  /**
   * @default ""
   */
  reply?: string;
}
export interface Dismiss {
  type: "dismiss";
  id: string;
  proposal_id: string;
}
export interface PutFact {
  type: "put_fact";
  id: string;
  fact: {
    fact: string;
    [k: string]: unknown;
  };
  /**
   * @default null
   */
  replaces?: string | null;
}
/**
 * Put it, as it now stands, on its character's sheet.
 */
export interface TellFact {
  type: "tell_fact";
  id: string;
  fact_id: string;
}
export interface UntellFact {
  type: "untell_fact";
  id: string;
  character: string;
  subject: string;
}
export interface DeleteFact {
  type: "delete_fact";
  id: string;
  fact_id: string;
}
/**
 * Start the days of waiting, or start them again after a broken attempt.
 */
export interface BeginAttunement {
  type: "begin_attunement";
  id: string;
  character: string;
  item: string;
  /**
   * @default false
   */
  retry?: boolean;
  /**
   * @default true
   */
  restart?: boolean;
  /**
   * @default false
   */
  tell?: boolean;
}
export interface PassDays {
  type: "pass_days";
  id: string;
  days: number;
}
/**
 * Foundry's clock. Game time moves by as much as this has since it was last sent.
 */
export interface WorldTime {
  type: "world_time";
  id: string;
  seconds: number;
}
export interface Configure {
  type: "configure";
  id: string;
  settings: {
    [k: string]: unknown;
  };
  /**
   * @default false
   */
  merge?: boolean;
}
/**
 * Add or replace a rule pack, and turn it on.
 */
export interface PutPack {
  type: "put_pack";
  id: string;
  text: string;
}
/**
 * Refused just as `put_pack` would be. It changes nothing.
 */
export interface PreviewPack {
  type: "preview_pack";
  id: string;
  text: string;
}
export interface GetPack {
  type: "get_pack";
  id: string;
  pack: string;
}
export interface DeletePack {
  type: "delete_pack";
  id: string;
  pack: string;
}
export interface CardPosted {
  type: "card_posted";
  id: string;
  card_id: string;
}
export interface ActorChanged {
  type: "actor_changed";
  id: string;
  change_id: string;
  /**
   * @default {}
   */
  added?: {
    [k: string]: number;
  };
  /**
   * @default {}
   */
  now?: {
    [k: string]: number;
  };
  /**
   * @default null
   */
  failure?: string | null;
}
export interface DismissNotice {
  type: "dismiss_notice";
  id: string;
  notice_id: string;
}
export interface ListTables {
  type: "list_tables";
  id: string;
}
/**
 * Get a code that signs its GM in. The table is made if it is new.
 */
export interface OpenTable {
  type: "open_table";
  id: string;
  table: string;
}
export interface RenameTable {
  type: "rename_table";
  id: string;
  table: string;
  name: string;
}
/**
 * Only once a backup has been made.
 */
export interface DeleteTable {
  type: "delete_table";
  id: string;
  table: string;
}
export interface BackUp {
  type: "back_up";
  id: string;
}
/**
 * Replace every table with those in a backup. Every connection then closes.
 */
export interface Restore {
  type: "restore";
  id: string;
  file: string;
}
export interface InstallModule {
  type: "install_module";
  id: string;
  /**
   * @default ""
   */
  folder?: string;
}
/**
 * The demo's table is made if there is none.
 */
export interface OpenDemo {
  type: "open_demo";
  id: string;
}
export interface Quit {
  type: "quit";
  id: string;
}
export interface Invited {
  type: "ok";
  id: string;
  token: string;
}
export interface Ok {
  type: "ok";
  id: string;
}
export interface Pairing {
  type: "ok";
  id: string;
  code: string;
}
export interface Derivation {
  type: "ok";
  id: string;
  derived: Derived[];
}
export interface Called {
  type: "ok";
  id: string;
  checks: string[];
}
export interface Previewed {
  type: "ok";
  id: string;
  odds: {
    [k: string]: {
      [k: string]: number;
    };
  };
  disclosures: {
    [k: string]: string;
  };
  views: {
    [k: string]: BlindCheck | NarrativeCheck | TotalCheck | OpenCheck;
  };
  narration: {
    [k: string]: string;
  };
  /**
   * @default {}
   */
  then?: {
    [k: string]: string[];
  };
}
export interface Chances {
  type: "ok";
  id: string;
  odds: {
    [k: string]: {
      [k: string]: number;
    };
  };
}
export interface Made {
  type: "ok";
  id: string;
  made_id: string;
}
export interface RollTableOdds {
  type: "ok";
  id: string;
  made_id: string;
  dice: string;
  rows: RowOdds[];
}
export interface RowOdds {
  roll: string;
  text: string;
  chance: number;
}
export interface Adjusted {
  type: "ok";
  id: string;
  /**
   * @default null
   */
  adjustment?: Adjustment | null;
  /**
   * @default []
   */
  further?: Adjustment[];
}
export interface Exported {
  type: "ok";
  id: string;
  text: string;
  /**
   * @default null
   */
  next_id?: string | null;
}
export interface Imported {
  type: "ok";
  id: string;
  added: string[];
  replaced: string[];
  unchanged: number;
  remarks: string[];
}
export interface Monster {
  type: "ok";
  id: string;
  sheet: Sheet;
  unread: string[];
  /**
   * @default null
   */
  name?: string | null;
  /**
   * @default null
   */
  count?: number | null;
  /**
   * @default []
   */
  hit_points_each?: number[];
  /**
   * @default null
   */
  lone_armour_class?: number | null;
}
export interface Page {
  type: "ok";
  id: string;
  checks: (BlindCheck | NarrativeCheck | TotalCheck | OpenCheck | Check)[];
  /**
   * @default []
   */
  posts?: Post[];
  /**
   * @default null
   */
  next_id?: string | null;
}
export interface PostReading {
  type: "ok";
  id: string;
  characters: string[];
  rolls: PostRoll[];
  /**
   * @default null
   */
  terms?: {
    kind: string;
    [k: string]: unknown;
  } | null;
}
export interface PackSample {
  type: "ok";
  id: string;
  pack: string;
  title: string;
  kinds: KindSample[];
  gone: string[];
}
/**
 * A kind, with its terms at their defaults.
 */
export interface KindSample {
  kind: string;
  title: string;
  label: string;
  outcomes: OutcomeChoice[];
  /**
   * @default ""
   */
  dice?: string;
  /**
   * @default []
   */
  bonuses?: Line[];
  /**
   * @default []
   */
  against?: Line[];
  /**
   * @default {}
   */
  odds?: {
    [k: string]: number;
  };
  /**
   * @default false
   */
  offered?: boolean;
  /**
   * @default ""
   */
  remark?: string;
}
export interface PackText {
  type: "ok";
  id: string;
  text: string;
}
/**
 * As things stand after the request.
 */
export interface Overview {
  type: "ok";
  id: string;
  tables: TableSummary[];
  folder: string;
  backups: Backup[];
  setup: Setup;
  /**
   * @default ""
   */
  made?: string;
  /**
   * @default ""
   */
  trouble?: string;
  /**
   * @default false
   */
  revocations_lost?: boolean;
}
export interface TableSummary {
  name: string;
  people: number;
  characters: number;
  /**
   * @default null
   */
  last_played?: number | null;
}
export interface Backup {
  file: string;
  at: number;
  size: number;
}
/**
 * How far the usual table is on its way to a first check.
 */
export interface Setup {
  table: string;
  games: GameForm[];
  module_version: string;
  in_foundry: boolean;
}
/**
 * Pairing codes.
 */
export interface Demo {
  type: "ok";
  id: string;
  gm_code: string;
  player_code: string;
}
