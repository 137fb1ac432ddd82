//! Contextual vectors for spans of text, from BERT-family models.
