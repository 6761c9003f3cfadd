"""The Criminal Law as data: charges, their names, articles, penalties and cards."""
