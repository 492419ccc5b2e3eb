"""Making, adding and removing plugin packages: `scaffold`, `install` and `uninstall`."""
