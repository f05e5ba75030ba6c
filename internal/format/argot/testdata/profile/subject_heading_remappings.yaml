cookery: Cooking
romans à clef: Key novels
