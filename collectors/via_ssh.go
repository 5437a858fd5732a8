package collectors

func offersSSH(login Login) bool {
	return login.User != "" || login.SSHKey != "" || login.Jump != "" || !login.Password.IsZero()
}
