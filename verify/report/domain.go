package report

// KindDomain is a host outside its NVLink domain or super pod.
const KindDomain = "domain"
