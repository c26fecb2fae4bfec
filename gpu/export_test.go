package gpu

// These take the driver to use in place of the system's.
var (
	OpenWith    = open
	DevicesWith = devices
)
