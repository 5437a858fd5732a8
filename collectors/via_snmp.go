package collectors

import "errors"

func offersSNMP(login Login) bool { return !login.SNMPCommunity.IsZero() || login.SNMPUser != "" }

func openSNMP(*run, Login) (reader, error) { return nil, errors.ErrUnsupported }
