"""Texts -> scores and evidence, behind one small protocol; the model folder."""
