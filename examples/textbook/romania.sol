# The textbook road map: from Arad to Bucharest, with distances in kilometres.
#
#   solworld solve examples/textbook/romania.sol --trace romania.html

players Driver.
kind Town:
  Arad Bucharest Craiova Drobeta Eforie Fagaras Giurgiu Hirsova Iasi Lugoj
  Mehadia Neamt Oradea Pitesti Rimnicu Sibiu Timisoara Urziceni Vaslui Zerind.

# Each road is listed once and runs both ways.
fact Town road(To: Town) is
  Arad Sibiu: 140, Arad Timisoara: 118, Arad Zerind: 75, Zerind Oradea: 71, Oradea Sibiu: 151,
  Timisoara Lugoj: 111, Lugoj Mehadia: 70, Mehadia Drobeta: 75, Drobeta Craiova: 120,
  Sibiu Fagaras: 99, Sibiu Rimnicu: 80, Rimnicu Craiova: 146, Rimnicu Pitesti: 97,
  Craiova Pitesti: 138, Fagaras Bucharest: 211, Pitesti Bucharest: 101, Bucharest Giurgiu: 90,
  Bucharest Urziceni: 85, Urziceni Hirsova: 98, Hirsova Eforie: 86, Urziceni Vaslui: 142,
  Vaslui Iasi: 92, Iasi Neamt: 87.
define Town length(To: Town) is its road(To) + To road(it).

fact Town straight-line is
  Arad: 366, Craiova: 160, Drobeta: 242, Eforie: 161, Fagaras: 176, Giurgiu: 77, Hirsova: 151,
  Iasi: 226, Lugoj: 244, Mehadia: 241, Neamt: 234, Oradea: 380, Pitesti: 100, Rimnicu: 193,
  Sibiu: 253, Timisoara: 329, Urziceni: 80, Vaslui: 199, Zerind: 374.

state town: Town initially Arad.
define Town neighbours is Town where its length(each) > 0.
action Driver drive To in town neighbours costs town length(To) then town becomes To.
goal Driver arrive if town = Bucharest.
heuristic Driver arrive 1 minimize town straight-line.

# The rest only draws the map.
fact Town east is
  Arad: 0, Zerind: 1, Oradea: 2, Timisoara: 0, Lugoj: 3, Mehadia: 3, Drobeta: 3, Sibiu: 5,
  Rimnicu: 6, Craiova: 7, Fagaras: 10, Pitesti: 9, Bucharest: 13, Giurgiu: 12, Urziceni: 16,
  Hirsova: 19, Eforie: 20, Vaslui: 18, Iasi: 16, Neamt: 13.
fact Town north is
  Arad: 9, Zerind: 11, Oradea: 13, Timisoara: 6, Lugoj: 5, Mehadia: 3, Drobeta: 1, Sibiu: 8,
  Rimnicu: 6, Craiova: 0, Fagaras: 8, Pitesti: 4, Bucharest: 2, Giurgiu: 0, Urziceni: 3,
  Hirsova: 3, Eforie: 1, Vaslui: 7, Iasi: 10, Neamt: 11.
layout Town is its east by its north.
links Town is its neighbours.
symbol "C" as "●" is each = town.

expect Driver arrive after "Sibiu Rimnicu Pitesti Bucharest".
