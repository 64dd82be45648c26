version: 1
rating: 1234
best_rating: 1300
won: 12
lost: 7
trophies: 1
longest_rally: 41
fastest: 43.5
rivals: [{won: 3, lost: 0}, {won: 2, lost: 1}, {}, {}, {}, {}, {}, {won: 1, lost: 4}]
drills: [{points: 5200, medals: 2}, {points: 1600, medals: 1}, {}, {points: 6000, medals: 3}]
tournament:
  seed: 77
  places: [9, 2, 4, 3, 8, 1, 6, 5, 9, 4, 8, 6, 9, 8, 0]
  scores: [11, 4, 11, 8, 11, 0, 12, 10, 11, 9, 11, 6, 0, 0, 0]
