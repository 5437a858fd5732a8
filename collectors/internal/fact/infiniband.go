package fact

// InfiniBandLaneMbps is a lane's nominal rate, as plans state it. It takes a generation's name or a rate in Gb/s.
func InfiniBandLaneMbps(s string) int {
	switch s {
	case "SDR", "2.5":
		return 2500
	case "DDR", "5", "5.0":
		return 5000
	case "QDR", "FDR10", "10", "10.0":
		return 10_000
	case "FDR", "14", "14.0625":
		return 14_000
	case "EDR", "25", "25.78125":
		return 25_000
	case "HDR", "50", "53.125":
		return 50_000
	case "NDR", "100", "106.25":
		return 100_000
	case "XDR", "200", "212.5":
		return 200_000
	}
	return 0
}
