"""The version of the product, and of each thing that outside programs rely on."""

VERSION = "0.3.0"
PLUGIN_API = 3
PROTOCOL = 1
RECORD_FORMAT = 1
