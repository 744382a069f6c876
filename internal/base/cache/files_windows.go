package cache

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// MakePrivate creates a folder that only this user can enter.
func MakePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	access, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	const replaceInherited = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(dir, windows.SE_FILE_OBJECT, replaceInherited, nil, nil, access, nil)
}

// changeStamp notices a copy that keeps the size and the modification time.
func changeStamp(_ string, info os.FileInfo) any {
	return info.Sys().(*syscall.Win32FileAttributeData).CreationTime
}
