new_errors:
  en: New CRC, symbol or uncorrectable FEC errors allowed
  zh: 允许新增的 CRC、符号或 FEC 不可纠正错误数
pre_fec_ber_warn:
  en: "Pre-FEC BER: warning limit"
  zh: 纠前误码率告警阈值
pre_fec_ber_fail:
  en: "Pre-FEC BER: failure limit"
  zh: 纠前误码率不合格阈值
fec_histogram_bin:
  en: "FEC histogram: warn of growth from this bin up"
  zh: FEC 直方图中增长即告警的起始区间
rx_margin_db:
  en: Rx power margin above the low alarm (dB)
  zh: 接收光功率相对低告警门限的余量（dB）
lane_spread_db:
  en: Rx power spread between lanes (dB)
  zh: 通道间接收光功率差（dB）
rx_fade_db:
  en: Rx power fade that counts as drift (dB)
  zh: 计为漂移的接收光功率衰减（dB）
temperature_warn_c:
  en: Temperature warning, if the module gives none (°C)
  zh: 模块未给出门限时的温度告警值（°C）
flaps_per_day:
  en: "Flaps a day: failure limit (a soak allows none)"
  zh: 每日闪断不合格次数（浸泡测试中不允许闪断）
traffic_bytes:
  en: Traffic needed between two readings (bytes)
  zh: 两次读数之间所需的流量（字节）
max_age_hours:
  en: Oldest evidence accepted (hours)
  zh: 证据最长有效期（小时）
gpu_nic_distance:
  en: "Farthest that a NIC may be from its GPU (PIX and PXB: on its PCIe switch)"
  zh: "网卡与其 GPU 的最远距离（PIX、PXB：同一 PCIe 交换芯片下）"
