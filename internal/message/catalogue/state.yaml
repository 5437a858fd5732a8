in-use:
  en: "another board is already running with its state in {folder}; use that board, stop it, or choose another folder with --state"
  zh: "已有另一个看板在使用状态目录 {folder}；请使用该看板、先将其停止，或用 --state 另选目录"
