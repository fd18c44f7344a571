package main

import "syscall"

func init() { diesWithParent = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
