return { mile = 1609.344 }
