"""Who sits where: the lobby, free sides, stand-ins and absent players."""
