unknown-value:
  en: '"{value}" is not one of {known}'
  zh: "“{value}”不是 {known} 之一"
damaged:
  en: "the snapshot is damaged: {cause}"
  zh: 快照已损坏：{cause}
cut-short:
  en: "the snapshot is cut short after {count:n} {count|reading|readings}; copy it again"
  zh: 快照在第 {count:n} 条读数之后被截断；请重新复制该文件
bad-reading:
  en: "reading {number:n} of the snapshot: {cause}"
  zh: 快照的第 {number:n} 条读数：{cause}
not-one:
  en: this is not a railcheck snapshot
  zh: 这不是 railcheck 快照
other-format:
  en: 'the format is "{format}", which is not a railcheck snapshot'
  zh: 文件格式为“{format}”，不是 railcheck 快照
newer:
  en: the snapshot has format version {found}, and this release reads up to version {known}; upgrade railcheck
  zh: 快照的格式版本为 {found}，而本程序最高支持版本 {known}；请升级 railcheck
too-large:
  en: "the snapshot is past a limit: {total} GiB unpacked, {single} MiB for one reading, or {readings:n} readings"
  zh: 快照超出上限：解压后 {total} GiB、单条读数 {single} MiB 或 {readings:n} 条读数
empty-readings:
  en: the snapshot has more than the limit of one reading in {bytes} bytes, so most of them are empty
  zh: 快照中的读数超过每 {bytes} 字节一条的上限，其中大多为空
