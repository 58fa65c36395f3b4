"""Names for those whom no scenario has named."""

SURNAMES = """
Abara Acosta Adeyemi Akers Alvar Amsel Anand Arden Asante Babic Bakker Banda Barros Bauer Bell
Benes Bergen Blanc Boateng Brandt Bryce Cabral Calder Camara Carver Castro Chen Cole Conti Costa
Crowe Dahl Daly Demir Diallo Dorn Drake Dubois Egan Ekholm Ellis Engel Farah Faure Finch Fonseca
Frost Fujita Galvez Gant Garin Ghosh Grady Gray Haas Haddad Hale Hanlon Hara Hayes Holt Horvat
Ibarra Idris Ilic Ito Iyer Jarvis Joshi Jung Juarez Kamau Kane Katz Keita Kerr Khan Kim Kovac
Kruger Laine Lam Lazar Leone Lind Lopes Lund Maas Malik Marsh Mendes Mensah Moreau Mori Moss Nagy
Nair Nash Ndiaye Neri Novak Nowak Oakes Obi Okafor Olsen Ortiz Osei Park Patel Pavlov Perez Pike
Popa Price Quinn Quiroga Rahman Ramos Rao Reid Reyes Rocha Roth Rowe Russo Saar Salah Santos Sato
Shaw Silva Singh Sokol Stone Suzuki Tanaka Tate Thorne Toure Tran Udall Ueda Uribe Vance Vargas
Vega Vidal Vogel Wade Walsh Ward Weiss Wong Wren Xu Yadav Yang Yilmaz Young Zaman Zeller Zhou
Ziegler Zorin
""".split()  # noqa: SIM905

GIVEN_NAMES = """
Ada Aldo Anka Arlo Asha Bas Bea Bo Bram Cal Cira Cleo Dag Dara Dov Edda Eli Emre Esme Faro Fen Fia
Gero Gita Gus Hal Hana Ida Igor Ilse Ines Ivo Jem Jin Joss Juno Kai Kira Kit Lars Lea Leto Lio Luz
Mats Mika Milo Mina Nell Nico Noor Oda Olek Oren Paz Pell Pim Rafa Remy Rina Rolf Runa Sami Sel
Suki Sven Tam Teo Tove Ugo Ula Una Vik Vita Wim Wyn Xan Yara Yuri Zed Zia
""".split()  # noqa: SIM905
